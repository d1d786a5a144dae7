// Colours and shapes, which only a view has a use for.
#pragma once

#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/intrinsic.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"

namespace shoal::check {

class ViewValues {
public:
    ViewValues(const Scope& scope, const Diagnostics& diagnostics, Builder& builder, Operands& operands)
        : scope_(scope), diagnostics_(diagnostics), b_(builder), operands_(operands) {}

    static const IntrinsicTable<ViewValues>& table();

    // Text in quotes, which must name whichever of the two is expected.
    Value quoted(const Expr& text, const Type* expected);

private:
    Value scale(const Expr& call);

    const Scope& scope_;
    const Diagnostics& diagnostics_;
    Builder& b_;
    Operands& operands_;
};

}  // namespace shoal::check
