// Colours and shapes, which only a view has a use for.
#pragma once

#include "check/agents/operands.hpp"
#include "check/expressions/intrinsic.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class ViewValues : Part {
public:
    ViewValues(const Foundations& foundations, Operands& operands) : Part(foundations), operands_(operands) {}

    static const IntrinsicTable<ViewValues>& table();

    // Text in quotes, which must name whichever of the two is expected.
    Value quoted(const Expr& text, const Type* expected);

private:
    Value scale(const Expr& call);
    Reg number_to_show(const Expr& expr, bool is_category);

    Operands& operands_;
};

}  // namespace shoal::check
