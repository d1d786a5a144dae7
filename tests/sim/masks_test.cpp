// Code that runs under a mask, in place of a jump, must leave no trace where the mask is off.
#include <fmt/format.h>

#include "support/plans.hpp"

namespace shoal::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// Bird 0 is within sight of bird 1 alone, but is a candidate of the searches of others.
std::string birds_in_a_row(const std::string& topology, const std::string& odd_value) {
    return fmt::format(R"(
world:
  size: 100, 100
  topology: {}
pets:
  birds:
    mass: number
    felt: number
    pull: vector
monitors:
  usual: number = count birds where (felt = 2)
setup:
  create birds 9:
    position := vec(id, 0)
    mass := if (id = 0) then {} else 1
step together:
  birds:
    where id != 5:
      let near = birds in-radius 1.5
      felt := sum near report (mass)
      pull := sum near report (offset)
)",
                       topology, odd_value);
}

TEST(Masks, AnInfiniteTermCountsOnlyForThoseWhoSeeIt) {
    for (const char* topology : {"torus", "box"}) {
        for (const char* odd_value : {"exp(1000)", "-exp(1000)"}) {
            SCOPED_TRACE(fmt::format("{} {}", topology, odd_value));
            const std::string source = birds_in_a_row(topology, odd_value);
            EXPECT_EQ(row_at(1, Model::from_source(source, "m.pet"))["usual"], 5);  // 2, 3, 4, 6 and 7
            expect_one_digest(source, 1);
        }
    }
}

// The cells must take turns, since each reads what the one before has left in memory.
std::string sharing_out_when(const std::string& condition) {
    return fmt::format(R"(
memory:
  last-food: number
pets:
  cells:
    food: number
    spare: number
monitors:
  total: number = sum cells report (food)
setup:
  create cells 4:
    food := id + 1
    spare := if (id = 2) then exp(1000) else 1
step:
  cells:
    let gain = food + spare * 0
    where {}:
      food := gain * 10
    last-food := last-food / 2 + food
)",
                       condition);
}

TEST(Masks, AValueThatIsNotStoredIsNotChecked) {
    const plan::Plan plan = planned(sharing_out_when("food < 3"), {.lanes = 4});
    ASSERT_EQ(std::ranges::count(plan.choices, "blend_stores", &plan::Choice::pass), 1);
    EXPECT_EQ(row_at(1, Model::from_source(sharing_out_when("food < 3"), "m.pet"))["total"], 10 + 20 + 3 + 4);
    EXPECT_THAT([] { row_at(1, Model::from_source(sharing_out_when("food < 4"), "m.pet")); },
                ThrowsMessage<std::exception>(HasSubstr("food")));
}

TEST(Masks, NeighboursAreCountedUpToEveryEdge) {
    for (const char* topology : {"box", "wrap-x", "wrap-y"}) {
        for (const auto& [right, top] : {std::pair(0, 0), {0, 5}, {5, 1}, {4, 3}}) {
            SCOPED_TRACE(fmt::format("{} {} {}", topology, right, top));
            expect_one_digest(fmt::format(R"(
world:
  x: 0..{}
  y: 0..{}
  topology: {}
pets:
  ants:
    square: number
    round: number
setup:
  create ants 60:
    move-to(one-of patches)
step:
  ants:
    square += count ants in-square 1
    round += count ants in-radius 1
    move-to(one-of patches)
)",
                                          right, top, topology),
                              3);
        }
    }
}

}  // namespace
}  // namespace shoal::test
