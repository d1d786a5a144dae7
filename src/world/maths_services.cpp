// The arithmetic that is more than an instruction or two.
#include <sleef.h>

#include "world/services.hpp"

namespace shoal::world::services {
namespace {

// SLEEF's scalar functions differ from its vector ones near ties, so one number too goes through a vector.
#ifdef __x86_64__
#define SHOAL_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##sse2
using Pair = __m128d;
#else
#define SHOAL_SLEEF(name, accuracy) Sleef_cinz_##name##d2_##accuracy##advsimdnofma
using Pair = float64x2_t;
#endif

Pair twice(Word word) {
    return Pair{ir::number_of(word), ir::number_of(word)};
}

}  // namespace

void remainder(Worker&, const ir::Inst&, const Word* args, Word* results) {
    results[0] = ir::word_of(std::fmod(ir::number_of(args[0]), ir::number_of(args[1])));
}

#define SHOAL_SERVICE(service, name, accuracy, ...)                            \
    void service(Worker&, const ir::Inst&, const Word* args, Word* results) {  \
        results[0] = ir::word_of(SHOAL_SLEEF(name, accuracy)(__VA_ARGS__)[0]); \
    }

SHOAL_SERVICE(sin, sin, u10, twice(args[0]))
SHOAL_SERVICE(cos, cos, u10, twice(args[0]))
SHOAL_SERVICE(sin_near_zero, sin, u35, twice(args[0]))
SHOAL_SERVICE(cos_near_zero, cos, u35, twice(args[0]))
SHOAL_SERVICE(tan, tan, u10, twice(args[0]))
SHOAL_SERVICE(atan2, atan2, u10, twice(args[0]), twice(args[1]))
SHOAL_SERVICE(exp, exp, u10, twice(args[0]))
SHOAL_SERVICE(log, log, u10, twice(args[0]))
SHOAL_SERVICE(pow, pow, u10, twice(args[0]), twice(args[1]))

}  // namespace shoal::world::services
