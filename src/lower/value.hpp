// A register of lowered code, with operators that write instructions. A routine written with them reads like
// C++, and a template such as space::short_way() serves both C++ and generated code.
#pragma once

#include <concepts>

#include "ir/builder.hpp"

namespace shoal::lower {

using ir::Op;

class Value {
public:
    Value() = default;
    Value(ir::Builder& builder, ir::Reg reg) : builder_(&builder), reg_(reg) {}

    [[nodiscard]] ir::Reg reg() const { return reg_; }
    [[nodiscard]] ir::Type type() const { return builder_->info(reg_).type; }
    [[nodiscard]] ir::Builder& builder() const { return *builder_; }

private:
    ir::Builder* builder_ = nullptr;
    ir::Reg reg_;
};

using Values = std::vector<Value>;

// Beside a Value, a double is a constant number, and any integer a constant integer.
template <class T>
concept Operand = std::same_as<T, Value> || std::is_arithmetic_v<T>;

template <class A, class B>
concept Operands = Operand<A> && Operand<B> && (std::same_as<A, Value> || std::same_as<B, Value>);

template <Operand T>
ir::Reg reg_of(ir::Builder& builder, T operand) {
    if constexpr (std::same_as<T, Value>) {
        return operand.reg();
    } else if constexpr (std::is_floating_point_v<T>) {
        return builder.number(operand);
    } else if constexpr (std::same_as<T, bool>) {
        return builder.boolean(operand);
    } else {
        return builder.integer(static_cast<std::int64_t>(operand));
    }
}

template <Operand... Rest>
Value apply(Op op, Value first, Rest... rest) {
    ir::Builder& builder = first.builder();
    return {builder, builder.op(op, {first.reg(), reg_of(builder, rest)...})};
}

template <class A, class B>
    requires Operands<A, B>
Value binary(Op op, A a, B b) {
    if constexpr (std::same_as<A, Value>) {
        return apply(op, a, b);
    } else {
        return apply(op, Value(b.builder(), reg_of(b.builder(), a)), b);
    }
}

#define SHOAL_OPERATOR(sign, result) \
    template <class A, class B>      \
        requires Operands<A, B>      \
    Value operator sign(A a, B b) {  \
        return result;               \
    }

SHOAL_OPERATOR(+, binary(Op::add, a, b))
SHOAL_OPERATOR(-, binary(Op::subtract, a, b))
SHOAL_OPERATOR(*, binary(Op::multiply, a, b))
SHOAL_OPERATOR(/, binary(Op::divide, a, b))
SHOAL_OPERATOR(&, binary(Op::bit_and, a, b))
SHOAL_OPERATOR(|, binary(Op::bit_or, a, b))
SHOAL_OPERATOR(^, binary(Op::bit_xor, a, b))
SHOAL_OPERATOR(<<, binary(Op::shift_left, a, b))
SHOAL_OPERATOR(>>, binary(Op::shift_right, a, b))
SHOAL_OPERATOR(<, binary(Op::less, a, b))
SHOAL_OPERATOR(<=, binary(Op::less_equal, a, b))
SHOAL_OPERATOR(>, binary(Op::less, b, a))
SHOAL_OPERATOR(>=, binary(Op::less_equal, b, a))
SHOAL_OPERATOR(==, binary(Op::equal, a, b))
SHOAL_OPERATOR(!=, apply(Op::invert, binary(Op::equal, a, b)))
SHOAL_OPERATOR(&&, binary(Op::both, a, b))
SHOAL_OPERATOR(||, binary(Op::either, a, b))

#undef SHOAL_OPERATOR

inline Value operator!(Value truth) {
    return apply(Op::invert, truth);
}
inline Value operator-(Value number) {
    return apply(Op::negate, number);
}

template <Operand A, Operand B>
Value select(Value condition, A if_true, B if_false) {
    return apply(Op::select, condition, if_true, if_false);
}

inline Value abs(Value number) {
    return apply(Op::abs, number);
}
inline Value floor(Value number) {
    return apply(Op::floor, number);
}
inline Value to_number(Value integer) {
    return apply(Op::to_number, integer);
}
inline Value truncate(Value number) {
    return apply(Op::truncate, number);
}

inline Value bits_of(Value value) {
    return apply(Op::to_word, value);
}
inline Value from_bits(Value word, ir::Type type = ir::Type::number) {
    return {word.builder(), word.builder().add({.op = Op::from_word, .args = {word.reg()}}, type)};
}

}  // namespace shoal::lower
