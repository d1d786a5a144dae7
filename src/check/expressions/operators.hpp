// Arithmetic, logic, comparisons, `if`, `in` and `.field`.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/comparisons.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/references.hpp"
#include "check/expressions/inliner.hpp"
#include "check/expressions/link_intrinsics.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/warnings.hpp"
#include "check/queries/builtin_sets.hpp"

namespace shoal::check {

class Operators : Part {
public:
    Operators(const Foundations& foundations, Warnings& warnings, Conversions& conversions, Agents& agents,
              References& references, Operands& operands, Comparisons& comparisons, Inliner& inliner,
              BuiltinSets& builtin_sets, LinkIntrinsics& link_intrinsics)
        : Part(foundations),
          warnings_(warnings),
          conversions_(conversions),
          agents_(agents),
          references_(references),
          operands_(operands),
          comparisons_(comparisons),
          inliner_(inliner),
          builtin_sets_(builtin_sets),
          link_intrinsics_(link_intrinsics) {}

    Value unary(const Expr& expr);
    Value binary(const Expr& expr);
    Value conditional(const Expr& expr, const Type* expected);
    Value membership(const Expr& expr);
    Value field(const Expr& expr);
    Value call_on(const Expr& expr);

private:
    Value logic(const Expr& expr);
    Value equality(const Expr& expr);
    Value ordering(const Expr& expr);
    Value arithmetic(const Expr& expr, const Value& left, const Value& right);
    Value compared_with(const Value& first, const Expr& second);
    Value read_member(const Agent& agent, const Expr& field);
    [[noreturn]] void refuse_owner(const Value& owner, const Expr& expr) const;
    [[noreturn]] void refuse_list_arithmetic(const Expr& expr, const Value& left, const Value& right) const;

    Warnings& warnings_;
    Conversions& conversions_;
    Agents& agents_;
    References& references_;
    Operands& operands_;
    Comparisons& comparisons_;
    Inliner& inliner_;
    BuiltinSets& builtin_sets_;
    LinkIntrinsics& link_intrinsics_;
};

}  // namespace shoal::check
