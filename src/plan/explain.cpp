#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text.hpp"
#include "plan/plan.hpp"

namespace shoal::plan {
namespace {

using ir::Inst;
using ir::Op;

std::string quote(const Source& source, Location where) {
    return fmt::format("line {}: {}", where.line, trim(source.line(where.line)));
}

// A filtered block that takes turns first marks its members, in an ask that the modeller never wrote.
bool only_marks(const ir::Program& program, const Inst& stage) {
    const auto is_real = [&](const Inst& inst) {
        using enum ir::Effect;
        return inst.has(writes_field | writes_members | side_effect) &&
               (inst.op != Op::store || !program[inst.field].scratch);
    };
    return stage.op == Op::ask && stage.mode == ir::Mode::together && !ir::contains(stage.body, is_real);
}

// Calls visit() for each stage that the modeller would know of.
template <class Visit>
void for_each_stage(const Plan& plan, ir::Section section, const Visit& visit) {
    ir::walk_all(plan.program.sections[section], [&](const Inst& inst) {
        if (!inst.stage.exists() || inst.where.line == 0) return;
        if (!only_marks(plan.program, inst) || !plan.stages[inst.stage].all_pairs.empty()) visit(inst);
    });
}

const Kernel& main_kernel(const Plan& plan, const Stage& stage) {
    const Kernel& first = plan.kernels[stage.kernels.front()];
    return first.interior.exists() ? plan.kernels[first.interior] : first;
}

Explanation pace_of(const Plan& plan, const Inst& inst) {
    using enum Explanation::Pace;
    const Stage& stage = plan.stages[inst.stage];
    const int line = inst.where.line;
    if (stage.obstacle) return {line, in_turn, 1, stage.obstacle->where.line, stage.obstacle->reason};
    if (inst.op == Op::serial) return {line, serial};
    return {line, parallel, main_kernel(plan, stage).lanes};
}

std::string how_it_runs(const Plan& plan, const Inst& inst, const Source& source) {
    const Stage& stage = plan.stages[inst.stage];
    if (stage.obstacle) {
        return fmt::format("one agent at a time, because line {} {}\n      {}", stage.obstacle->where.line,
                           stage.obstacle->reason, quote(source, stage.obstacle->where));
    }
    if (inst.op == Op::serial) return inst.table.exists() ? "one pet at a time" : "on one thread";
    const Kernel& kernel = main_kernel(plan, stage);
    return fmt::format("on threads and {} vector lane{}{}", kernel.lanes, kernel.lanes == 1 ? "" : "s",
                       kernel.is_narrow ? " of one byte" : "");
}

std::string searches_of(const Plan& plan, const Inst& stage) {
    int searches = 0;
    int memos = 0;
    int lists = 0;
    const auto count = [&](const Inst& inst) {
        const bool walks = inst.op == Op::for_chain || inst.op == Op::for_patches;
        searches += walks || inst.has(ir::Effect::writes_cursor) || inst.op == Op::push_nearest ? 1 : 0;
        memos += inst.op == Op::any_lane || inst.op == Op::look_up ? 1 : 0;
        lists += inst.op == Op::clear ? 1 : 0;
    };
    for (const Inst& inst : stage.body) {
        if (inst.op != Op::interior_part) ir::walk(inst, count);
    }
    std::size_t precomputed = 0;
    for (const ir::KernelId kernel : plan.stages[stage.stage].preparations)
        precomputed += plan.kernels[kernel].stored.size();

    std::string text;
    if (searches > 0) text += fmt::format("    searches for neighbours: {}\n", searches);
    if (searches > 0 && lists > 0) text += fmt::format("    sets kept as lists: {}\n", lists);
    if (precomputed > 0)
        text += fmt::format("    values worked out once for each candidate: {}\n", precomputed);
    if (memos > 0) text += fmt::format("    answers worked out once for all askers: {}\n", memos);
    return text;
}

std::string all_pairs_of(const Stage& stage, const Source& source) {
    std::string text;
    std::set<int> lines;
    for (const auto& [where, reason] : stage.all_pairs) {
        if (!lines.insert(where.line).second) continue;
        text += fmt::format("    over all pairs, because line {} {}\n      {}\n", where.line, reason,
                            quote(source, where));
    }
    return text;
}

// A line may hold several stages, and is written out wherever its def or monitor is used. It is quoted once.
std::string explain_section(const Plan& plan, ir::Section section, const Source& source) {
    struct Line {
        Location where;
        std::vector<std::string> stages;
    };
    std::vector<Line> lines;
    for_each_stage(plan, section, [&](const Inst& inst) {
        auto line =
            std::ranges::find(lines, inst.where.line, [](const Line& each) { return each.where.line; });
        if (line == lines.end()) line = lines.insert(line, {inst.where});
        const std::string stage = how_it_runs(plan, inst, source) + '\n' + searches_of(plan, inst) +
                                  all_pairs_of(plan.stages[inst.stage], source);
        // Of two stages that run alike, the one with more to say stands for both.
        const auto alike = std::ranges::find_if(line->stages, [&](const std::string& other) {
            return stage.starts_with(other) || other.starts_with(stage);
        });
        if (alike == line->stages.end()) {
            line->stages.push_back(stage);
        } else {
            *alike = std::max(*alike, stage);
        }
    });
    std::string text;
    for (const Line& line : lines)
        text += fmt::format("  {}\n    {}", quote(source, line.where), fmt::join(line.stages, "    then "));
    return text;
}

constexpr std::array explained_sections = {ir::Section::setup, ir::Section::step,  ir::Section::monitors,
                                           ir::Section::stop,  ir::Section::brush, ir::Section::buttons};

std::string explain_pass(const Plan& plan, std::string_view pass) {
    std::map<std::string_view, std::set<int>> lines_by_choice;
    for (const Choice& choice : plan.choices) {
        const bool is_shown =
            choice.where.line != 0 && std::ranges::count(explained_sections, choice.section) > 0;
        if (choice.pass == pass && is_shown) lines_by_choice[choice.what].insert(choice.where.line);
    }
    std::string text = lines_by_choice.empty() ? "" : fmt::format("  {}\n", pass);
    for (const auto& [what, lines] : lines_by_choice)
        text +=
            fmt::format("    line{} {}: {}\n", lines.size() == 1 ? "" : "s", fmt::join(lines, ", "), what);
    return text;
}

}  // namespace

std::string explain(const Plan& plan, const Source& source) {
    std::string text;
    for (const ir::Section section : explained_sections) {
        const std::string lines = explain_section(plan, section, source);
        if (!lines.empty()) text += fmt::format("{}\n{}", ir::name_of(section), lines);
    }
    if (text.empty()) return "The model has no agent blocks or queries.\n";

    std::string choices;
    std::set<std::string_view> explained;
    for (const std::string_view pass : pass_names()) {
        if (explained.insert(pass).second) choices += explain_pass(plan, pass);
    }
    return choices.empty() ? text : text + "\nthe compiler's choices, pass by pass\n" + choices;
}

std::vector<Explanation> explanations(const Plan& plan) {
    std::vector<Explanation> all;
    const auto add = [&](const Explanation& one) {
        if (std::ranges::find(all, one) == all.end()) all.push_back(one);
    };
    for (const ir::Section section : explained_sections) {
        for_each_stage(plan, section, [&](const Inst& inst) {
            add(pace_of(plan, inst));
            for (const auto& [where, reason] : plan.stages[inst.stage].all_pairs)
                add({inst.where.line, Explanation::Pace::all_pairs, 1, where.line, reason});
        });
    }
    std::ranges::sort(all, {},
                      [](const Explanation& one) { return std::tuple(one.line, one.pace, one.cause_line); });
    return all;
}

}  // namespace shoal::plan
