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
        if (option == "--brush") add_click(text);
        if (option == "--press") add_press(text);
        if (option == "--change") add_change(text);
    }
}

void Interventions::add_click(const std::string& text) {
    const std::size_t colon = text.find(':');
    const std::size_t comma = text.find(',', colon);
    const bool has_parts = comma != std::string::npos;
    const std::optional<double> x =
        has_parts ? parse_number(text.substr(colon + 1, comma - colon - 1)) : std::nullopt;
    const std::optional<double> y = has_parts ? parse_number(text.substr(comma + 1)) : std::nullopt;
    if (!x || !y) throw InputError(fmt::format("--brush needs TICK:X,Y, such as 100:4.5,-3, not `{}`", text));
    by_tick_.emplace(count_of("the tick of --brush", text.substr(0, colon), 0),
                     Intervention{"--brush " + text, Click{*x, *y}});
}

void Interventions::add_press(const std::string& text) {
    const std::size_t colon = text.find(':');
    const std::string button(colon == std::string::npos ? ""
                                                        : trim(std::string_view(text).substr(colon + 1)));
    if (button.empty())
        throw InputError(fmt::format("--press needs TICK:NAME, such as 100:infect-one, not `{}`", text));
    by_tick_.emplace(count_of("the tick of --press", text.substr(0, colon), 0),
                     Intervention{"--press " + text, Press{button}});
}

void Interventions::add_change(const std::string& text) {
    const std::size_t colon = text.find(':');
    if (text.find('=', colon) == std::string::npos)
        throw InputError(fmt::format("--change needs TICK:NAME=VALUE, such as 100:vision=5, not `{}`", text));
    const auto [param, value] = name_and_value("--change", "TICK:NAME=VALUE", text.substr(colon + 1));
    by_tick_.emplace(count_of("the tick of --change", text.substr(0, colon), 0),
                     Intervention{"--change " + text, Change{param, value}});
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
