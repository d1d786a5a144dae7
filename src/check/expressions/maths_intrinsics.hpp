// The intrinsics for numbers and vectors.
#pragma once

#include <numbers>

#include "check/agents/operands.hpp"
#include "check/expressions/intrinsic.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class MathsIntrinsics : Part {
public:
    MathsIntrinsics(const Foundations& foundations, Draws& draws, Operands& operands)
        : Part(foundations), draws_(draws), operands_(operands) {}

    static const IntrinsicTable<MathsIntrinsics>& table();

private:
    static Intrinsic<MathsIntrinsics> operation(Op op, std::size_t least, std::size_t most);
    Value apply(Op op, const Expr& call);
    Value round(const Expr& call);
    Value pi(const Expr&) { return number_value(b_.number(std::numbers::pi)); }
    Value draw(const Expr&) { return number_value(draws_.fraction()); }
    Value vec(const Expr& call) { return vector_value(operands_.coordinates(call)); }

    Draws& draws_;
    Operands& operands_;
};

}  // namespace shoal::check
