// From the numbers in `values[i]` and `grid[i, j]` to a place that exists.
#pragma once

#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Places : Part {
public:
    Places(const Foundations& foundations, Faults& faults, Lists& lists, Operands& operands)
        : Part(foundations), faults_(faults), lists_(lists), operands_(operands) {}

    // The numbers between the brackets. It refuses a type that has no such elements.
    Regs numbers_of(const Expr& index, const Type& type);

    // These stop the run unless there is such a place. `name` is the list's, for the message.
    Reg to_read(const Value& list, const Regs& numbers, const std::string& name);
    Reg to_write(const Value& list, const Regs& numbers, const std::string& name);
    Reg to_insert(const Value& list, Reg number, const std::string& name);
    void require_any(Reg length, const std::string& message);

    // How a message names the list that an expression gives.
    static std::string name_of(const Expr& list);

private:
    Reg within(const Value& list, const Regs& numbers, Reg length, const std::string& name);
    Reg below(Reg number, Reg end, Reg length, const std::string& message);

    Faults& faults_;
    Lists& lists_;
    Operands& operands_;
};

}  // namespace shoal::check
