#include <sleef.h>

#include <stdexcept>

#include "base/mix.hpp"
#include "interpret/interpret.hpp"

namespace shoal::interpret {
namespace {

using ir::Op;
using ir::Word;

// SLEEF's scalar functions differ from its vector ones near ties, so one number too goes through a vector.
#ifdef __x86_64__
#define SHOAL_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
using Pair = __m128d;
#else
#define SHOAL_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##advsimdnofma
using Pair = float64x2_t;
#endif

Pair twice(double number) {
    return Pair{number, number};
}

double arithmetic(Op op, double a, double b) {
    switch (op) {
        case Op::multiply: return a * b;
        case Op::divide: return a / b;
        case Op::remainder: return std::fmod(a, b);
        case Op::negate: return -a;
        case Op::abs: return std::abs(a);
        case Op::floor: return std::floor(a);
        case Op::sqrt: return std::sqrt(a);
        case Op::min: return a < b || std::isnan(a) ? a : b;
        case Op::max: return a > b || std::isnan(a) ? a : b;
        case Op::sin: return SHOAL_SLEEF(sin, u10)(twice(a))[0];
        case Op::cos: return SHOAL_SLEEF(cos, u10)(twice(a))[0];
        case Op::quick_sin: return SHOAL_SLEEF(sin, u35)(twice(a))[0];
        case Op::quick_cos: return SHOAL_SLEEF(cos, u35)(twice(a))[0];
        case Op::tan: return SHOAL_SLEEF(tan, u10)(twice(a))[0];
        case Op::atan2: return SHOAL_SLEEF(atan2, u10)(twice(a), twice(b))[0];
        case Op::exp: return SHOAL_SLEEF(exp, u10)(twice(a))[0];
        case Op::log: return SHOAL_SLEEF(log, u10)(twice(a))[0];
        case Op::pow: return SHOAL_SLEEF(pow, u10)(twice(a), twice(b))[0];
        default: throw std::logic_error("not arithmetic: " + std::string(ir::name_of(op)));
    }
}

}  // namespace

Word calculate(Op op, ir::Type type, const Word* args) {
    const double a = ir::number_of(args[0]);
    const double b = ir::number_of(args[1]);
    const bool numbers = type == ir::Type::number;
    switch (op) {
        case Op::add: return numbers ? ir::word_of(a + b) : args[0] + args[1];
        case Op::subtract: return numbers ? ir::word_of(a - b) : args[0] - args[1];
        case Op::below: return below(args[0], args[1]);
        case Op::less:
            return static_cast<Word>(numbers ? a < b
                                             : std::bit_cast<std::int64_t>(args[0]) <
                                                   std::bit_cast<std::int64_t>(args[1]));
        case Op::less_equal: return static_cast<Word>(a <= b);
        case Op::equal: return static_cast<Word>(numbers ? a == b : args[0] == args[1]);
        case Op::both: return args[0] & args[1];
        case Op::either: return args[0] | args[1];
        case Op::invert: return args[0] ^ 1;
        case Op::select: return args[0] != 0 ? args[1] : args[2];
        case Op::to_number: return ir::word_of(static_cast<double>(static_cast<std::int64_t>(args[0])));
        case Op::to_integer: return a >= 0 && a < 0x1p31 ? static_cast<Word>(a) : 0;
        case Op::mix: return mix(args[0], args[1]);
        case Op::fraction: return ir::word_of(fraction_of(args[0]));
        default: return ir::word_of(arithmetic(op, a, b));
    }
}

}  // namespace shoal::interpret
