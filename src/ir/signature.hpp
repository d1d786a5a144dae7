// Whether one instruction fits its row of ops.def.
#pragma once

#include "ir/program.hpp"

namespace shoal::ir {

// What is wrong with the instruction's attributes, or with the number and types of its registers.
std::optional<std::string> signature_fault(const Program& program, const Registers& regs, const Inst& inst);

// The type of an operation's first result, if its row says that it is a number, an integer or a boolean.
std::optional<Type> fixed_result_type(Op op);

// Whether the nth argument is a variable, and not a value.
inline bool takes_variable(const Inst& inst, std::size_t n) {
    return n == 0 && info_of(inst.op).args.has(Operand::variable);
}

}  // namespace shoal::ir
