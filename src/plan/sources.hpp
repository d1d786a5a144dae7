// Which instruction gives each register of some code, for the passes that take a loop's values apart.
#pragma once

#include <map>

#include "plan/rewrite.hpp"

namespace shoal::plan {

// It points into the code, which must stay as it is meanwhile.
class Sources {
public:
    Sources() = default;
    explicit Sources(const ir::Block& code);

    // Adds the instruction itself, and not those in its blocks.
    void add(const ir::Inst& inst);

    // Null if the register comes from outside the code; or, for the second, from another operation.
    [[nodiscard]] const ir::Inst* of(ir::Reg reg) const;
    [[nodiscard]] const ir::Inst* of(ir::Reg reg, ir::Op op) const;
    [[nodiscard]] const std::map<ir::Reg, const ir::Inst*>& all() const { return sources_; }

    // If a condition only says that the loop's candidate is not some agent from outside the loop, that agent.
    [[nodiscard]] ir::Reg left_out_by(ir::Reg condition, const ir::Inst& loop) const;

    // Writes a copy of the code that gives a value. It stops at the registers that `known` has stand-ins for,
    // and adds its copies to those.
    ir::Reg write(ir::Reg value, Renaming& known, ir::Builder& builder) const;

private:
    std::map<ir::Reg, const ir::Inst*> sources_;
};

}  // namespace shoal::plan
