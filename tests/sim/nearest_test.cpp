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

}  // namespace
}  // namespace shoal::test
