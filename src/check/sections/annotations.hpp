// A view's `label:` and `line-to:`. Unlike other values, the two sides of their `if` may be of different
// types, as in `if ill then days else ""`.
#pragma once

#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Annotations : Part {
public:
    Annotations(const Foundations& foundations, References& references, Operands& operands)
        : Part(foundations), references_(references), operands_(operands) {}

    // Each gives the values for the columns that ir::Table describes.
    Regs label(const Expr& expr);
    Regs line_to(const Expr& expr);

private:
    void for_each_outcome(const Expr& expr, const std::function<void(const Expr&)>& visit);
    Reg word(const std::string& text);
    Reg word_for(const Value& value, Location where);

    References& references_;
    Operands& operands_;

    std::map<std::string, int> word_indexes_;
};

}  // namespace shoal::check
