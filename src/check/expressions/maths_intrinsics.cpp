#include "check/expressions/maths_intrinsics.hpp"

namespace shoal::check {

const IntrinsicTable<MathsIntrinsics>& MathsIntrinsics::table() {
    static const IntrinsicTable<MathsIntrinsics> all = {
        {"floor", operation(Op::floor, 1, 1)},
        {"abs", operation(Op::abs, 1, 1)},
        {"sqrt", operation(Op::sqrt, 1, 1)},
        {"exp", operation(Op::exp, 1, 1)},
        {"log", operation(Op::log, 1, 1)},
        {"sin", operation(Op::sin, 1, 1)},
        {"cos", operation(Op::cos, 1, 1)},
        {"tan", operation(Op::tan, 1, 1)},
        {"pow", operation(Op::pow, 2, 2)},
        {"atan2", operation(Op::atan2, 2, 2)},
        {"min", operation(Op::min, 2, SIZE_MAX)},
        {"max", operation(Op::max, 2, SIZE_MAX)},
        {"round", {1, 1, &MathsIntrinsics::round}},
        {"pi", {0, 0, &MathsIntrinsics::pi}},
        {"vec", {2, 3, &MathsIntrinsics::vec}},
        {"core-sin", operation(Op::sin_near_zero, 1, 1)},
        {"core-cos", operation(Op::cos_near_zero, 1, 1)},
        {"core-draw", {0, 0, &MathsIntrinsics::draw}},
    };
    return all;
}

Intrinsic<MathsIntrinsics> MathsIntrinsics::operation(Op op, std::size_t least, std::size_t most) {
    return {least, most, [op](MathsIntrinsics& group, const Expr& call) { return group.apply(op, call); }};
}

// More than two arguments are combined from the left.
Value MathsIntrinsics::apply(Op op, const Expr& call) {
    Reg result = operands_.number_argument(call, 0);
    if (call.args.size() == 1) result = b_.op(op, {result});
    for (std::size_t n = 1; n < call.args.size(); ++n)
        result = b_.op(op, {result, operands_.number_argument(call, n)});
    return number_value(result);
}

// Adding a half first would round the number just below 0.5 up.
Value MathsIntrinsics::round(const Expr& call) {
    const Reg value = operands_.number_argument(call, 0);
    const Reg whole = b_.op(Op::floor, {value});
    const Reg rest = b_.subtract(value, whole);
    const Reg rounds_up = b_.at_most(b_.number(0.5), rest);
    return number_value(b_.add(whole, b_.select(rounds_up, b_.number(1), b_.number(0))));
}

}  // namespace shoal::check
