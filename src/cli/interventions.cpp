#include "cli/interventions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "cli/progress.hpp"
#include "sim/params.hpp"

namespace shoal::cli {

Interventions::Interventions(const Options& options) {
    for (const auto& [option, text] : options.interventions) {
        const std::size_t colon = text.find(':');
        const std::string after_tick = colon == std::string::npos ? "" : text.substr(colon + 1);
        const std::string typed = fmt::format("{} {}", option, text);
        const Act act = parse_act(option, after_tick, text);
        by_tick_.emplace(count_of("the tick of " + option, text.substr(0, colon), 0),
                         Intervention{typed, act});
    }
}

Interventions::Act Interventions::parse_act(const std::string& option, const std::string& after_tick,
                                            const std::string& whole) {
    const auto needs = [&](std::string_view form, std::string_view example) {
        return InputError(
            fmt::format("{} needs TICK:{}, such as 100:{}, not `{}`", option, form, example, whole));
    };
    if (option == "--brush") {
        const std::size_t comma = after_tick.find(',');
        const std::optional<double> x = parse_number(after_tick.substr(0, comma));
        const std::optional<double> y =
            comma == std::string::npos ? std::nullopt : parse_number(after_tick.substr(comma + 1));
        if (!x || !y) throw needs("X,Y", "4.5,-3");
        return Click{*x, *y};
    }
    if (option == "--press") {
        if (trim(after_tick).empty()) throw needs("NAME", "infect-one");
        return Press{std::string(trim(after_tick))};
    }
    const std::size_t sign = after_tick.find('=');
    if (sign == std::string::npos) throw needs("NAME=VALUE", "vision=5");
    return Change{std::string(trim(after_tick.substr(0, sign))), after_tick.substr(sign + 1)};
}

void Interventions::check(const Model& model) const {
    std::set<std::string> changed;
    bool has_clicks = false;
    for (const auto& [tick, intervention] : by_tick_) {
        has_clicks |= std::holds_alternative<Click>(intervention.act);
        try {
            if (const auto* press = std::get_if<Press>(&intervention.act))
                resolve_button(model.declarations(), press->button);
            if (const auto* change = std::get_if<Change>(&intervention.act)) {
                std::ignore = model.resolve_params({{change->param, change->value}});
                changed.insert(change->param);
            }
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", intervention.typed, error.what()));
        }
    }
    for (const std::string& param : changed) warn_if_setup_only(model.declarations(), param);
    if (has_clicks && !model.declarations().has_brush)
        note("warning: --brush does nothing, since the model has no `brush:`");
}

void Interventions::warn_of_missed(std::int64_t last_made, std::int64_t last,
                                   const std::string& reason) const {
    if (last_made >= last) return;
    const auto earliest = by_tick_.upper_bound(last_made);
    const std::ptrdiff_t count = std::distance(earliest, by_tick_.upper_bound(last));
    if (count == 0) return;
    const std::string verb = count == 1 ? "does" : fmt::format("and {} more after it do", count - 1);
    note(fmt::format("warning: {} {} nothing, since {}", earliest->second.typed, verb, reason));
}

Params Interventions::changes_before(std::int64_t tick) const {
    Params values;
    for (auto each = by_tick_.begin(); each != by_tick_.lower_bound(tick); ++each) {
        if (const auto* change = std::get_if<Change>(&each->second.act))
            values[change->param] = change->value;
    }
    return values;
}

void Interventions::make(Simulation& simulation) const {
    const auto [first, last] = by_tick_.equal_range(simulation.tick());
    for (auto each = first; each != last; ++each) {
        if (const auto* click = std::get_if<Click>(&each->second.act)) simulation.click(click->x, click->y);
        if (const auto* press = std::get_if<Press>(&each->second.act)) simulation.press(press->button);
        if (const auto* change = std::get_if<Change>(&each->second.act))
            simulation.set_param(change->param, change->value);
    }
}

void warn_if_setup_only(const Declarations& declarations, const std::string& param) {
    if (!std::ranges::find(declarations.params, param, &Param::name)->needs_restart) return;
    note(fmt::format(
        "warning: setup is over, so the new `{}` changes neither the world's size nor what setup made",
        param));
}

}  // namespace shoal::cli
