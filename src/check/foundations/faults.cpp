#include "check/foundations/faults.hpp"

namespace shoal::check {

void Faults::require(Reg condition, const std::string& message, Reg value, const std::string& hint) {
    if (b_.is(condition, true)) return;
    const Agent blamed = scope_->acting.value_or(Agent{.slot = b_.integer(ir::nobody)});
    b_.emit({.op = Op::check,
             .args = {condition, blamed.slot, value.exists() ? value : b_.number(0)},
             .fault = program_.faults.add({message, hint})});
}

}  // namespace shoal::check
