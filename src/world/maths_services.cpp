// The arithmetic that is more than an instruction or two.
#include "maths/functions.hpp"
#include "maths/trigonometric.hpp"
#include "world/services.hpp"

namespace shoal::world::services {
namespace {

Word apply(double (*function)(double), const Word* args) {
    return ir::word_of(function(ir::number_of(args[0])));
}

Word apply(double (*function)(double, double), const Word* args) {
    return ir::word_of(function(ir::number_of(args[0]), ir::number_of(args[1])));
}

double exact_remainder(double dividend, double divisor) {
    return std::fmod(dividend, divisor);
}

}  // namespace

#define SHOAL_SERVICE(name, function)                                      \
    void name(Worker&, const ir::Inst&, const Word* args, Word* results) { \
        results[0] = apply(function, args);                                \
    }

SHOAL_SERVICE(remainder, exact_remainder)
SHOAL_SERVICE(sin, maths::sin)
SHOAL_SERVICE(cos, maths::cos)
SHOAL_SERVICE(sin_near_zero, maths::sin_near_zero<double>)
SHOAL_SERVICE(cos_near_zero, maths::cos_near_zero<double>)
SHOAL_SERVICE(tan, maths::tan)
SHOAL_SERVICE(atan2, maths::atan2)
SHOAL_SERVICE(exp, maths::exp)
SHOAL_SERVICE(log, maths::log)
SHOAL_SERVICE(pow, maths::pow)

#undef SHOAL_SERVICE

}  // namespace shoal::world::services
