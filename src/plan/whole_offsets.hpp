// The version of a loop over nearby patches in which each is a whole offset from the asker's.
#pragma once

#include "ir/builder.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {

class WholeOffsets {
public:
    // The loops will be part of that code.
    WholeOffsets(ir::Program& program, const Block& code);

    // Writes a `for_offsets` that does what a `for_patches` does from the centre of that patch.
    void write(const Inst& general, Reg patch, ir::Builder& builder) const;

private:
    void drop_reach_test(Inst& loop, ir::Builder& builder) const;
    Reg squared_reach(const Inst& loop, Reg guard, ir::Builder& builder) const;

    ir::Program& program_;
    std::set<std::pair<Reg, Reg>> squares_;  // numbers, each with its square
};

}  // namespace shoal::plan
