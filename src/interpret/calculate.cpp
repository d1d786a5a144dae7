#include <sleef.h>

#include <stdexcept>

#include "base/mix.hpp"
#include "interpret/interpret.hpp"

namespace shoal::interpret {
namespace {

using ir::Op;
using ir::Word;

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
        case Op::sin: return Sleef_cinz_sind1_u10purec(a);
        case Op::cos: return Sleef_cinz_cosd1_u10purec(a);
        case Op::quick_sin: return Sleef_cinz_sind1_u35purec(a);
        case Op::quick_cos: return Sleef_cinz_cosd1_u35purec(a);
        case Op::tan: return Sleef_cinz_tand1_u10purec(a);
        case Op::atan2: return Sleef_cinz_atan2d1_u10purec(a, b);
        case Op::exp: return Sleef_cinz_expd1_u10purec(a);
        case Op::log: return Sleef_cinz_logd1_u10purec(a);
        case Op::pow: return Sleef_cinz_powd1_u10purec(a, b);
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
