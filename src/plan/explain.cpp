#include <fmt/format.h>

#include <algorithm>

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
bool only_marks(const ir::Program& program, const Stage& stage) {
    const auto is_real = [&](const Inst& inst) {
        return ir::nature_of(inst.op) == ir::Nature::writes &&
               (inst.op != Op::store || !program.fields[inst.field].scratch);
    };
    return stage.inst->mode == ir::Mode::together && !ir::contains(stage.inst->body, is_real);
}

std::string how_it_runs(const Stage& stage, const Source& source, int lanes) {
    if (stage.obstacle) {
        return fmt::format("one agent at a time, because line {} {}\n      {}", stage.obstacle->where.line,
                           stage.obstacle->reason, quote(source, stage.obstacle->where));
    }
    if (stage.inst->op == Op::region) {
        return stage.inst->table != ir::none ? "one pet at a time, as `create` always does" : "on one thread";
    }
    const Kernel& kernel = stage.kernels.front();
    const int width = kernel.is_narrow && lanes > 1 ? 8 * lanes : lanes;
    return fmt::format("on threads and {} vector lane{}{}", width, width == 1 ? "" : "s",
                       kernel.is_narrow ? " of one byte" : "");
}

std::string passes_of(const Stage& stage) {
    int passes = 0;
    int remembered = 0;
    int lists = 0;
    ir::walk_all(stage.inst->body, [&](const Inst& inst) {
        passes += inst.is_each(ir::Over::box) || inst.op == Op::closest ? 1 : 0;
        remembered += inst.op == Op::once ? 1 : 0;
        lists += inst.op == Op::clear ? 1 : 0;
    });
    std::string text;
    if (passes > 0) text += fmt::format("    searches for neighbours: {}\n", passes);
    if (passes > 0 && lists > 0) text += fmt::format("    sets kept as lists: {}\n", lists);
    std::size_t prepared = 0;
    for (const Kernel& kernel : stage.preparations) prepared += kernel.stored.size();
    if (prepared > 0) text += fmt::format("    values worked out once for each candidate: {}\n", prepared);
    if (remembered > 0) text += fmt::format("    answers worked out once for all askers: {}\n", remembered);
    return text;
}

// A line may hold several stages, and is written out wherever its def or monitor is used. It is quoted once.
std::string explain_section(const Plan& plan, ir::Section section, const Source& source, int lanes) {
    struct Line {
        Location where;
        std::vector<std::string> stages;
    };
    std::vector<Line> lines;
    ir::walk_all(plan.program.code(section), [&](const Inst& inst) {
        const auto found = plan.stages.find(&inst);
        if (found == plan.stages.end() || inst.where.line == 0 || only_marks(plan.program, found->second))
            return;
        auto line =
            std::ranges::find(lines, inst.where.line, [](const Line& each) { return each.where.line; });
        if (line == lines.end()) line = lines.insert(line, {inst.where});
        const std::string stage = how_it_runs(found->second, source, lanes) + '\n' + passes_of(found->second);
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

}  // namespace

std::string explain(const Plan& plan, const Source& source, int lanes) {
    std::string text;
    using enum ir::Section;
    for (const ir::Section section : {setup, step, monitors, stop, brush}) {
        const std::string lines = explain_section(plan, section, source, lanes);
        if (!lines.empty()) text += fmt::format("{}\n{}", ir::name_of(section), lines);
    }
    return text.empty() ? "The model has no agent blocks or queries.\n" : text;
}

}  // namespace shoal::plan
