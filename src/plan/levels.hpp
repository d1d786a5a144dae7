// How often the values in a stage change. A level counts the loops around the outermost place where something
// could be worked out, and a part is one such loop. So at level 0, a value is the same for all askers.
// These levels have nothing to do with ir::Level.
//
// Stores are ignored: a load has the level of the agent that it reads.
#pragma once

#include <span>

#include "plan/passes.hpp"

namespace shoal::plan {

// It learns the levels as it is shown a stage's instructions, in order.
class Levels {
public:
    explicit Levels(const ir::Program& program) : program_(program) {}

    // The highest level among the inputs and lists that some code takes from outside.
    [[nodiscard]] int of(std::span<const Inst> code) const;
    [[nodiscard]] int of(Reg reg) const { return of_resource(reg); }

    // `depth` loops are around the instruction. `visit_blocks` is given the depth of its blocks.
    void note(const Inst& inst, int depth, const std::function<void(int inner_depth)>& visit_blocks);

    // The lists that a memo fills last as long as its other answers.
    void note_memo(const Inst& memo, int level);

private:
    [[nodiscard]] int of_resource(const Resource& resource) const;

    const ir::Program& program_;
    std::map<Resource, int> levels_;  // of registers, variables and lists
};

}  // namespace shoal::plan
