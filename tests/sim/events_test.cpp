// Single births and deaths leave the dead in their tables, and indexes that outlast a tick. Neither is part
// of the state, so no result may depend on them.
#include "support/models.hpp"

namespace shoal::test {
namespace {

constexpr const char* pond = R"(
world:
  x: 0..30
  y: 0..30
  topology: torus
patches:
  visits: number
pets:
  fish:
    score: number
    mate: fish
monitors:
  crowding: number = mean fish report (count fish in-radius 2)
setup:
  create fish 900:
    set-random-position
    score := random(5)
step:
  repeat 7:
    kill(one-of fish)
    1 random fish where (score > 1):
      mate := nearest fish
      score := (count fish here where (score > 2)) + count fish in-radius 1.5
      patch.visits += 1
      hatch(fish):
        forward(2)
)";

TEST(Events, GoOnAlikeWhetherARunIsLeftAloneWatchedOrResumed) {
    constexpr int ticks = 60;
    const std::uint64_t expected = digest_at(ticks, Model::from_source(pond, "pond", {.reference = true}));
    const Model model = Model::from_source(pond, "pond");
    EXPECT_EQ(digest_at(ticks, model), expected);

    Simulation watched(model);
    Simulation resumed(model);
    while (watched.tick() < ticks) {
        watched.step();
        watched.monitors();
        if (watched.tick() % 7 == 0) {
            EXPECT_EQ(watched.field("fish", "score").size(), 900U);
        }
        resumed.step();
        if (resumed.tick() % 11 == 0) resumed = Simulation::resume(model, resumed.checkpoint());
    }
    EXPECT_EQ(watched.digest(), expected);
    EXPECT_EQ(resumed.digest(), expected);
}

TEST(Events, APickOutsideAnyBlockPassesOverThoseThatFailItsFilter) {
    const Model model = Model::from_source(R"(
memory:
  first: ants
  second: ants
pets:
  ants:
    lit: boolean
monitors:
  found-nobody: boolean = first = nobody
  best: number = second.id
setup:
  create ants 9:
    lit := id < 4
step:
  first := one-of ants in-radius 1 around (0, 0) where (id < 0)
  second := max-one-of ants in-radius 1 around (0, 0) where lit report (id)
)");
    Simulation simulation(model);
    simulation.step();
    EXPECT_EQ(row_of(simulation)["found-nobody"], 1);
    EXPECT_EQ(row_of(simulation)["best"], 3);
}

TEST(Events, SeeWhatAProgramWritesBetweenTicks) {
    const auto digest_after_edits = [](const CompileOptions& options) {
        Simulation simulation(Model::from_source(pond, "pond", options));
        for (int round = 1; round <= 3; ++round) {
            run_to(simulation, 4 * round);
            Table fish = simulation.table("fish");
            for (Column& column : fish.columns) {
                if (column.name == "x" || column.name == "score") std::ranges::reverse(column.values);
            }
            std::erase_if(fish.columns,
                          [](const Column& each) { return each.name != "x" && each.name != "score"; });
            simulation.set_fields(fish);
        }
        run_to(simulation, 20);
        return simulation.digest();
    };
    EXPECT_EQ(digest_after_edits({}), digest_after_edits({.reference = true}));
}

}  // namespace
}  // namespace shoal::test
