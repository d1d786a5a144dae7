// A maths library reduces its argument by a multiple of some constant. Half way between two multiples, two
// forms of one function can round apart.
#include <fmt/format.h>

#include "support/models.hpp"

namespace shoal::test {
namespace {

TEST(Ties, SmallTurnsThatAddUpToRightAnglesGiveOneDigest) {
    expect_one_digest(R"(
world:
  size: 100, 100
  topology: torus
pets:
  birds:
    velocity: vector
setup:
  create birds 500
step together:
  birds:
    turn(if (random(3) = 0) then -3.6 else 3.6)
    velocity := direction
    move(velocity)
)",
                      200);
}

TEST(Ties, EveryFunctionGivesOneDigestAFewUlpsFromEachTie) {
    for (const char* call : {"sin(near * pi / 4)", "cos(near * pi / 4)", "tan(near * pi / 4)",
                             "cos(ulps * 1e-16)", "exp(near * log(2) / 2)", "pow(2, near / 2)",
                             "log(abs(near) * 0.75 + 1e-300)", "atan2(near, whole)", "direction.x"}) {
        SCOPED_TRACE(call);
        expect_one_digest(fmt::format(R"(
pets:
  probes:
    value: number
setup:
  create probes 33 * 17
step together:
  probes:
    let whole = floor(id / 17) - 16
    let ulps = id % 17 - 8
    let near = whole + whole * ulps * pow(2, -53)
    heading := near * 45
    value := {}
)",
                                      call),
                          1);
    }
}

}  // namespace
}  // namespace shoal::test
