#include "check/foundations/faults.hpp"

namespace shoal::check {

void Faults::require(Reg condition, const std::string& message, Reg value, const std::string& hint) {
    require(condition, message, value.exists() ? value : b_.number(0), {}, hint);
}

void Faults::require(Reg condition, const std::string& message, Reg first, Reg second,
                     const std::string& hint) {
    if (b_.is(condition, true)) return;
    const Agent blamed = scope_->acting.value_or(Agent{.slot = b_.integer(ir::nobody)});
    Inst check{.op = Op::check,
               .args = {condition, blamed.slot, first},
               .fault = program_.faults.add({message, hint})};
    if (second.exists()) check.args.push_back(second);
    b_.emit(std::move(check));
}

}  // namespace shoal::check
