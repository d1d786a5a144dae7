// A filter on equality goes through an index, which the back ends share. A filter that hides it does not.
#include "support/models.hpp"

namespace shoal::test {
namespace {

void expect_what_a_scan_finds(const std::string& key, const std::string& wanted) {
    SCOPED_TRACE(key + ", seeking " + wanted);
    Simulation simulation(Model::from_source(R"(
pets:
  ants:
    key: number
    wanted: number
    indexed: number
    scanned: number
setup:
  create ants 300:
    key := )" + key + R"(
    wanted := )" + wanted + R"(
step together:
  ants:
    indexed := sum ants where (key = mine.wanted) report (id + 1)
    scanned := sum ants where (key >= mine.wanted and key <= mine.wanted) report (id + 1)
)"));
    simulation.step();
    const std::vector<double> scanned = simulation.field("ants", "scanned");
    EXPECT_THAT(scanned, testing::Contains(testing::Gt(0)));
    EXPECT_EQ(simulation.field("ants", "indexed"), scanned);
}

TEST(Matches, AreThoseOfAScanWhateverTheKeys) {
    for (const std::string key : {"random(40)", "random(40) - 20", "random(40) / 2", "random(40) * 1000",
                                  "if (id = 299) then 0.5 else random(40)", "random(3) * -0"}) {
        expect_what_a_scan_finds(key, "key");
        expect_what_a_scan_finds(key, "(random(200) - 50) / 2 * random(2)");
    }
}

}  // namespace
}  // namespace shoal::test
