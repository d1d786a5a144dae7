// Stand-ins that offer only what the compiler's recording types do. None converts to or from a constant.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>

#include "maths/primitives.hpp"

namespace shoal::test::strict_maths {

template <class Raw>
class Opaque {
public:
    static Opaque wrap(Raw raw) {
        Opaque made;
        made.raw_ = raw;
        return made;
    }

    Raw raw() const { return raw_; }

private:
    Raw raw_{};
};

using Number = Opaque<double>;
using Integer = Opaque<std::uint64_t>;
using Truth = Opaque<bool>;

template <class Raw>
Raw unwrap(Opaque<Raw> value) {
    return value.raw();
}

template <class Raw>
Raw unwrap(Raw constant) {
    return constant;
}

template <class T, class Raw>
concept Operand = std::same_as<T, Opaque<Raw>> || std::same_as<T, Raw>;

#define SHOAL_STRICT_OPERATOR(Result, op, Raw)       \
    template <Operand<Raw> A, Operand<Raw> B>        \
    auto operator op(A a, B b)->Result {             \
        return Result::wrap(unwrap(a) op unwrap(b)); \
    }

SHOAL_STRICT_OPERATOR(Number, +, double)
SHOAL_STRICT_OPERATOR(Number, -, double)
SHOAL_STRICT_OPERATOR(Number, *, double)
SHOAL_STRICT_OPERATOR(Number, /, double)
SHOAL_STRICT_OPERATOR(Truth, <, double)
SHOAL_STRICT_OPERATOR(Truth, <=, double)
SHOAL_STRICT_OPERATOR(Truth, >, double)
SHOAL_STRICT_OPERATOR(Truth, >=, double)
SHOAL_STRICT_OPERATOR(Truth, ==, double)
SHOAL_STRICT_OPERATOR(Truth, !=, double)
SHOAL_STRICT_OPERATOR(Integer, +, std::uint64_t)
SHOAL_STRICT_OPERATOR(Integer, -, std::uint64_t)
SHOAL_STRICT_OPERATOR(Integer, &, std::uint64_t)
SHOAL_STRICT_OPERATOR(Integer, |, std::uint64_t)
SHOAL_STRICT_OPERATOR(Integer, ^, std::uint64_t)
SHOAL_STRICT_OPERATOR(Truth, ==, std::uint64_t)
SHOAL_STRICT_OPERATOR(Truth, !=, std::uint64_t)

#undef SHOAL_STRICT_OPERATOR

inline Integer operator<<(Integer a, int places) {
    return Integer::wrap(a.raw() << places);
}

inline Integer operator>>(Integer a, int places) {
    return Integer::wrap(a.raw() >> places);
}

inline Truth operator&&(Truth a, Truth b) {
    return Truth::wrap(a.raw() && b.raw());
}

inline Truth operator||(Truth a, Truth b) {
    return Truth::wrap(a.raw() || b.raw());
}

inline Truth operator!(Truth a) {
    return Truth::wrap(!a.raw());
}

inline Number abs(Number x) {
    return Number::wrap(std::fabs(x.raw()));
}

inline Integer bits_of(Number x) {
    return Integer::wrap(maths::bits_of(x.raw()));
}

inline Number from_bits(Integer bits) {
    return Number::wrap(maths::from_bits(bits.raw()));
}

template <Operand<double> A, Operand<double> B>
Number select(Truth condition, A a, B b) {
    return Number::wrap(condition.raw() ? unwrap(a) : unwrap(b));
}

}  // namespace shoal::test::strict_maths
