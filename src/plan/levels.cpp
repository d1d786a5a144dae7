#include "plan/levels.hpp"

namespace shoal::plan {

int Levels::of_resource(const Resource& resource) const {
    const auto found = levels_.find(resource);
    return found == levels_.end() ? 0 : found->second;
}

int Levels::of(std::span<const Inst> code) const {
    int level = 0;
    Resources own;
    for (const Inst& outer : code) {
        ir::walk(outer, [&](const Inst& inst) {
            if (inst.op == Op::clear) own.insert(inst.list);
            for (const ir::ListId list : {inst.list, inst.among}) {
                if (!own.contains(list)) level = std::max(level, of_resource(list));
            }
        });
        for (const Reg input : ir::inputs_of(program_, outer)) {
            if (!own.contains(input)) level = std::max(level, of(input));
        }
        own.insert(outer.results.begin(), outer.results.end());
    }
    return level;
}

void Levels::note(const Inst& inst, int depth, const std::function<void(int)>& visit_blocks) {
    const int level = of({&inst, 1});
    const bool repeats = inst.has(Effect::loops | Effect::runs_agents);
    const Resources written = ir::effects_of(program_, inst).writes;
    const auto set_written = [&](int of_variables, int of_lists) {
        for (const Resource& resource : written) {
            if (std::holds_alternative<Reg>(resource)) levels_[resource] = of_variables;
            if (std::holds_alternative<ir::ListId>(resource)) levels_[resource] = of_lists;
        }
    };
    for (const Reg result : inst.results) levels_[result] = repeats ? depth + 1 : level;
    if (repeats) set_written(depth + 1, depth + 1);
    if (!inst.body.empty() || !inst.otherwise.empty()) visit_blocks(repeats ? depth + 1 : depth);

    // Each lane has lists of its own, so even equal ones are not shared.
    set_written(level, depth);
}

void Levels::note_memo(const Inst& memo, int level) {
    for (const Reg result : memo.results) levels_[result] = level;
    ir::walk_all(memo.body, [&](const Inst& inst) {
        if (inst.op == Op::clear) levels_[inst.list] = level;
    });
}

}  // namespace shoal::plan
