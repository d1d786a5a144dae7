// A filtered `nearest` has several ways to its answer. A radius that takes in everyone forces the plain scan.
#include <fmt/format.h>

#include "support/models.hpp"

namespace shoal::test {
namespace {

std::string model_that_compares(const std::string& step, const std::string& source,
                                const std::string& filters) {
    return fmt::format(R"(
params:
  share: number = 0
world:
  x: 0..39
  y: 0..29
  topology: wrap-x
patches:
  ill: boolean
  age: number
pets:
  cats:
    ill: boolean
    age: number
    got: number
    wanted: number
  dogs:
    ill: boolean
    age: number
monitors:
  wrong: number = count cats where (got != wanted)
  finders: number = count cats where (wanted > 0)
setup:
  create cats 400
  create dogs 400
  patches:
    ill := random-float(1) < share
    age := 1 + random(1000)
  pets:
    position := vec(random(80) / 2, random(30))
    heading := random(360)
    ill := random-float(1) < share
    age := 1 + random(1000)
{0}:
  let sick = pets where ill
  cats:
    got := sum 3 nearest {1} {2} report (age)
    wanted := sum 3 nearest {1} in-radius 99 {2} report (age)
    forward(1)
)",
                       step, source, filters);
}

TEST(Nearest, FindsWhatAScanDoesHoweverFewPassItsFilters) {
    const std::vector<std::pair<std::string, std::string>> queries = {
        {"cats", "where ill"},
        {"pets", "where (ill and age != mine.age)"},
        {"pets", "in-cone 120 where ill where (age > 100)"},
        {"patches", "where ill"},
        {"sick", "where (age > 100)"},
    };
    for (const std::string step : {"step", "step together"}) {
        for (const auto& [source, filters] : queries) {
            const Model model = Model::from_source(model_that_compares(step, source, filters));
            for (const double share : {0.0, 0.02, 0.3, 1.0}) {
                SCOPED_TRACE(fmt::format("{}: {} {}, {}", step, source, filters, share));
                auto row = row_at(2, model, {.params = {{"share", share}}});
                EXPECT_EQ(row["wrong"], 0);
                EXPECT_EQ(row["finders"] > 0, share > 0);
            }
        }
    }
}

// Cat n sits at x = n. Only cat `ill-one` has an ill friend, and only cat `lonely` has no friend at all.
TEST(Nearest, TestsItsFiltersOnlyAsFarAsTheNearestThatPasses) {
    for (const char* step : {"step", "step together"}) {
        const std::string source = fmt::format(R"(
params:
  ill-one: number = 0
  lonely: number = 0
world:
  size: 500, 10
memory:
  sick: dogs
  well: dogs
pets:
  cats:
    friend: dogs
  dogs:
    ill: boolean
    found: number
monitors:
  answer: number = max dogs report (found)
setup:
  create cats 400:
    x := id
  create dogs 1:
    ill := true
    sick := self
  create dogs 1:
    well := self
  cats:
    friend := if (id = lonely) then nobody else if (id = ill-one) then sick else well
{}:
  dogs:
    found := (nearest cats where (friend.ill)).x
)",
                                               step);
        for (const CompileOptions& options :
             {CompileOptions{.reference = true}, {.lanes = 1}, {.lanes = 4}}) {
            const Model model = Model::from_source(source, "m.pet", options);
            for (const double ill : {2.0, 300.0}) {
                SCOPED_TRACE(fmt::format("{}, {} lanes, cat {}", step, options.lanes, ill));
                EXPECT_EQ(row_at(1, model, {.params = {{"ill-one", ill}, {"lonely", ill + 1}}})["answer"],
                          ill);
                EXPECT_THROW(row_at(1, model, {.params = {{"ill-one", ill}, {"lonely", ill - 1}}}), RunError);
            }
        }
    }
}

}  // namespace
}  // namespace shoal::test
