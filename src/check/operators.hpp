// Arithmetic, logic, comparisons, `if`, `in` and `.field`.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/conversions.hpp"
#include "check/diagnostics.hpp"
#include "check/operands.hpp"
#include "check/references.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"
#include "check/warnings.hpp"

namespace shoal::check {

class Operators {
public:
    Operators(const Scope& scope, const Diagnostics& diagnostics, const Symbols& symbols, Builder& builder,
              const Types& types, Warnings& warnings, Conversions& conversions, Agents& agents,
              References& references, Operands& operands)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          types_(types),
          warnings_(warnings),
          conversions_(conversions),
          agents_(agents),
          references_(references),
          operands_(operands) {}

    Value unary(const Expr& expr);
    Value binary(const Expr& expr);
    Value conditional(const Expr& expr, const Type* expected);
    Value membership(const Expr& expr);
    Value field(const Expr& expr);

private:
    Value logic(const Expr& expr);
    Value equality(const Expr& expr);
    Value ordering(const Expr& expr);
    Value arithmetic(const Expr& expr, const Value& left, const Value& right);
    Value compared_with(const Value& first, const Expr& second);
    Reg are_equal(const Value& left, const Value& right, Location where);

    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    const Types& types_;
    Warnings& warnings_;
    Conversions& conversions_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
};

}  // namespace shoal::check
