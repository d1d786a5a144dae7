#include "interpret/calculate.hpp"

#include <cmath>
#include <stdexcept>

#include "base/mix.hpp"

namespace shoal::interpret {

ir::Word calculate(ir::Op op, ir::Type type, const ir::Word* args) {
    using ir::Op;
    using ir::Word;
    using ir::word_of;
    const double a = ir::number_of(args[0]);
    const double b = ir::number_of(args[1]);
    const auto i = static_cast<std::int64_t>(args[0]);
    const auto j = static_cast<std::int64_t>(args[1]);
    const bool numbers = type == ir::Type::number;
    switch (op) {
        case Op::add: return numbers ? word_of(a + b) : args[0] + args[1];
        case Op::subtract: return numbers ? word_of(a - b) : args[0] - args[1];
        case Op::multiply: return numbers ? word_of(a * b) : args[0] * args[1];
        case Op::divide: return word_of(a / b);
        case Op::negate: return word_of(-a);
        case Op::abs: return word_of(std::abs(a));
        case Op::floor: return word_of(std::floor(a));
        case Op::sqrt: return word_of(std::sqrt(a));
        case Op::min: return a < b || std::isnan(a) ? args[0] : args[1];
        case Op::max: return a > b || std::isnan(a) ? args[0] : args[1];
        case Op::to_number: return word_of(static_cast<double>(i));
        case Op::to_integer: return a >= 0 && a < 0x1p31 ? static_cast<Word>(a) : 0;
        case Op::less: return static_cast<Word>(numbers ? a < b : i < j);
        case Op::less_equal: return static_cast<Word>(numbers ? a <= b : i <= j);
        case Op::equal: return static_cast<Word>(numbers ? a == b : i == j);
        case Op::both: return args[0] & args[1];
        case Op::either: return args[0] | args[1];
        case Op::invert: return args[0] ^ 1;
        case Op::select: return args[0] != 0 ? args[1] : args[2];
        case Op::mix: return mix(args[0], args[1]);
        case Op::fraction: return word_of(fraction_of(args[0]));
        case Op::below: return below(args[0], args[1]);
        default: throw std::logic_error("the interpreter cannot run `" + std::string(ir::name_of(op)) + "`");
    }
}

}  // namespace shoal::interpret
