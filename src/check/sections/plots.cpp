#include "check/sections/plots.hpp"

#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "check/foundations/columns.hpp"
#include "shoal/plot_data.hpp"

namespace shoal::check {
namespace {

// Other tools have other names for them.
std::string hint_for_plot_kind(const std::string& word) {
    if (word.starts_with("hist")) return "write `bars(list, low, high, bins)`";
    if (word == "scatter" || word == "points") return "write `dots(list, list)`";
    if (word == "xy" || word == "phase") return "write `path(monitor, monitor)`";
    return suggest_or_list(word, {"lines", "path", "bars", "dots"});
}

}  // namespace

void Plots::lower_section() {
    std::set<std::string> names;
    for (const syntax::Plot& plot : model_.plots) {
        diagnostics_.attempt([&] {
            const auto& [name, where] = plot.name;
            if (!names.insert(name).second)
                diagnostics_.refuse(where, fmt::format("there are two plots named `{}`", name),
                                    "rename one of them");
            const Restore place(b_.where, where);
            lower(plot);
        });
    }
    program_.outputs = std::max(program_.outputs, outputs_);
}

void Plots::lower(const syntax::Plot& plot) {
    using enum Plot::Kind;
    Plot declared{plot.name.text, plot.help, kind_of(plot)};
    ir::PlotOutputs outputs;
    // The step is negative and far from the monitors', so that a plot shares no draws with them.
    const auto own_draws = draws_.keyed_by(b_.integer(INT32_MIN));
    if (declared.kind == lines || declared.kind == path) {
        for (const Expr& name : plot.args) declared.series.push_back(monitor_named(name, declared.kind));
    } else if (declared.kind == dots) {
        const Reg xs = keep_list(plot.args[0], outputs);
        const Reg ys = keep_list(plot.args[1], outputs);
        faults_.require(b_.equal(xs, ys),
                        "`dots` needs two lists of one length, but these have {} and {} elements", xs, ys,
                        "make both lists from the same set");
        declared.series = plot.captions;
    } else {
        keep_list(plot.args[0], outputs);
        if (declared.kind == histogram) outputs.bins = lower_bins(plot);
        declared.series = {plot.captions.front()};
    }
    program_.declarations.plots.push_back(std::move(declared));
    program_.plots.push_back(std::move(outputs));
}

Plot::Kind Plots::kind_of(const syntax::Plot& plot) const {
    using enum Plot::Kind;
    const auto& [word, where] = plot.kind;
    const std::size_t count = plot.args.size();
    const auto require = [&](bool fits, const char* wanted, const char* example) {
        if (!fits)
            diagnostics_.refuse(where, fmt::format("`{}` takes {}", word, wanted),
                                fmt::format("write `{}`", example));
    };
    if (word == "lines") {
        require(count > 0, "one or more monitors", "lines(healthy, ill)");
        return lines;
    }
    if (word == "path") {
        require(count == 2, "two monitors", "path(sheep-count, wolf-count)");
        return path;
    }
    if (word == "bars") {
        require(count == 1 || count == 4,
                "a list, and for a histogram its low end, its high end and a number of bins",
                "bars(list people report (age), 0, 100, 20)");
        return count == 1 ? bars : histogram;
    }
    if (word != "dots")
        diagnostics_.refuse(where, fmt::format("`{}` is not a kind of plot", word), hint_for_plot_kind(word));
    require(count == 2, "two lists", "dots(list people report (age), list people report (wealth))");
    return dots;
}

std::string Plots::monitor_named(const Expr& name, Plot::Kind kind) const {
    const std::vector<Monitor>& monitors = program_.declarations.monitors;
    const auto monitor =
        std::ranges::find_if(monitors, [&](const Monitor& each) { return name.is_name(each.name); });
    if (monitor == monitors.end()) {
        std::vector<std::string> known;
        std::ranges::transform(monitors, std::back_inserter(known), &Monitor::name);
        const std::string guess = name.kind == Expr::Kind::name ? did_you_mean(name.text, known) : "";
        diagnostics_.refuse(
            name.where, "a plot over time needs the name of a monitor here",
            guess.empty() ? "give this value a name under `monitors:`, and write that name" : guess);
    }
    if (kind == Plot::Kind::path && (monitor->type == Monitor::Type::vector || monitor->is_array)) {
        diagnostics_.refuse(
            name.where, fmt::format("`path` needs one number for each axis, but `{}` has several", name.text),
            "give the part that you want a monitor of its own");
    }
    return monitor->name;
}

// Gives its length.
Reg Plots::keep_list(const Expr& list, ir::PlotOutputs& outputs) {
    const Type numbers = list_type({Kind::number});
    const Value values = operands_.value(list, &numbers);
    if (values.type.kind == Kind::set) {
        diagnostics_.refuse(list.where, "a plot shows a list of numbers, but this is a set of agents",
                            "say what to show of each, as in `list people report (age)`");
    }
    const Member kept = add_variable(program_, "(plot)", numbers);
    const Value target = agents_.read(agents_.memory(), kept, b_.where);
    lists_.assign(target, operands_.convert(values, numbers, list.where, "what a plot shows"));
    outputs.lists.push_back(kept.field);
    return b_.to_number(lists_.length(target));
}

// Only literals are held to their limits. What comes from the data is made to fit when the plot is shown.
ir::OutputId Plots::lower_bins(const syntax::Plot& plot) {
    const Reg low = operands_.number(plot.args[1], "an end of a histogram");
    const Reg high = operands_.number(plot.args[2], "an end of a histogram");
    const Reg bins = operands_.number(plot.args[3], "the number of bins");
    const auto literal = [&](Reg reg) {
        const std::optional<ir::Word> word = b_.info(reg).constant;
        return word ? ir::number_of(*word) : std::nan("");
    };
    if (literal(low) >= literal(high))
        diagnostics_.refuse(plot.args[1].where, "a histogram's low end must be below its high end",
                            "the order is `bars(list, low, high, bins)`");
    const double count = literal(bins);
    if (count < 1 || count > PlotData::most_bins || count > std::floor(count))
        diagnostics_.refuse(plot.args[3].where, "a histogram has a whole number of bins, from 1 to 1,000");

    const ir::OutputId first(outputs_);
    for (const Reg value : {low, high, bins})
        b_.emit({.op = Op::output, .args = {value}, .output = ir::OutputId(outputs_++)});
    return first;
}

}  // namespace shoal::check
