// One model, params and seed give the same bits, however the run is made.
#include "support/models.hpp"

namespace shoal::test {
namespace {

// Enough birds that every block is shared out among the threads.
TEST(Replay, TheFlockHasOneDigestOnAnyThreadsAndLanes) {
    const std::string source = project_file("bench/models/flock.pet");
    RunOptions options{.params = {{"population", 30'001.0}, {"side", 1200.0}}};
    const std::uint64_t expected =
        digest_at(3, Model::from_source(source, "flock", {.reference = true}), options);
    for (const int lanes : {1, 2, 4, 8}) {
        const Model model = Model::from_source(source, "flock", {.lanes = lanes});
        for (const int threads : {1, 2, 7}) {
            options.threads = threads;
            EXPECT_EQ(digest_at(3, model, options), expected) << lanes << " lanes, " << threads << " threads";
        }
    }
    options.seed = 2;
    EXPECT_NE(digest_at(3, Model::from_source(source), options), expected);
}

// Costly rules have values precomputed, and on eight lanes their candidates compacted, in windows that a
// crowd overflows.
TEST(Replay, CostlyRulesAgreeWithTheInterpreterInSparseAndCrowdedWorlds) {
    const std::string source = R"(
params:
  side: number = 1
world:
  size: side, side
  topology: torus
pets:
  fish:
    shy: boolean
    pull: vector
setup:
  create fish 1501:
    set-random-position
    heading := random-float(360)
    shy := random(2) = 0
step together:
  fish:
    let near = fish in-radius 2 in-cone 300
    pull := sum near report (unit(offset) * sqrt(x / side) + (if (shy) then direction else -direction))
    turn-towards(heading-of(pull), 20)
    forward(count near where (sin(y) > 0 and id % 3 = 0))
)";
    const Model reference = Model::from_source(source, "m", {.reference = true});
    for (const int lanes : {1, 4, 8}) {
        const Model model = Model::from_source(source, "m", {.lanes = lanes});
        for (const double side : {12.0, 60.0, 400.0}) {
            const RunOptions options{.params = {{"side", side}}};
            EXPECT_EQ(digest_at(2, model, options), digest_at(2, reference, options)) << lanes << ' ' << side;
        }
    }
}

// The grid takes its shape from where the birds are, and changes as their line spreads.
TEST(Replay, ALongFlockInAnOpenWorldAgreesWithTheInterpreter) {
    const std::string flock = R"(
world:
  size: 10, 10
  topology: open
pets:
  birds:
setup:
  create birds 3000:
    move(vec(random-float(1), id / 2))
)";
    const std::string rule = R"(
  birds:
    move(vec(random-float(30) * tick, 0) + 0.01 * (sum birds in-radius 3 report (offset)))
)";
    for (const char* step : {"step:", "step together:"}) {
        std::string source = flock + step;
        source += rule;
        EXPECT_EQ(digest_at(6, Model::from_source(source), {.threads = 3}),
                  digest_at(6, Model::from_source(source, "m", {.reference = true})));
    }
}

// Enough cells and patches that the cells are sorted to find their patches in cache.
TEST(Replay, KeepingPetsNearTheirPatchesChangesNothing) {
    const RunOptions options{.params = {{"population", 100'001.0}, {"side", 320.0}}};
    EXPECT_EQ(digest_at(2, Model::load("slime"), options),
              digest_at(2, Model::load("slime", {.reference = true}), options));
}

// Compiled code has a path of its own for pets that each keep to the centre of a patch.
TEST(Replay, CountsOnAChessboardAgreeWithTheInterpreter) {
    const std::string rules = R"(
params:
  reach: number = 1
  strays: number = 0
pets:
  people:
    group: red | blue
    seen: number
setup:
  patches where (random(3) > 0):
    sprout(people):
      group := if (random(2) = 0) then red else blue
step:
  people:
    seen += 100 * (count people in-square reach where (group = mine.group)) + count people in-radius reach
    seen += 10_000 * (count people in-square 1 around (x + 2, y - 0.5 * random(3)))
    move-to(one-of patches where (not any people here))
    where tick = 2 and id < strays:
      forward(0.3 + random(2))
)";
    for (const std::string topology : {"box", "torus", "wrap-y"}) {
        std::string source = "world:\n  x: -4..6\n  y: 1..9\n  topology: " + topology;
        source += rules;
        const Model compiled = Model::from_source(source);
        const Model reference = Model::from_source(source, "model", {.reference = true});
        for (const double reach : {0.0, 1.0, 1.5, 2.0, 3.0, 4.0}) {
            const RunOptions options{.params = {{"reach", reach}, {"strays", reach == 2 ? 3.0 : 0.0}}};
            EXPECT_EQ(digest_at(5, compiled, options), digest_at(5, reference, options))
                << topology << ' ' << reach;
        }
    }
}

TEST(Replay, ShippedModelsAgreeWithTheInterpreterAndDoNotMindBeingWatched) {
    for (const ShippedModel& shipped : shipped_models()) {
        SCOPED_TRACE(shipped.name);
        const Model model = Model::load(shipped.name);
        RunOptions options{.threads = 3};
        for (const Param& param : model.declarations().params) {
            const bool is_large = param.name == "population" && std::get<double>(param.value) > 2000;
            if (is_large) options.params[param.name] = 2000.0;
        }
        Simulation watched(model, options);
        Scene scene;
        while (watched.tick() < 25 && watched.step()) {
            watched.monitors();
            watched.draw(scene);
        }
        EXPECT_EQ(watched.digest(), digest_at(25, Model::load(shipped.name, {.reference = true}), options));
    }
}

TEST(Replay, LayoutAndCommentsDoNotChangeTheDraws) {
    const std::string plain = shipped_model("wolf-sheep").source;
    std::string saved_on_windows = "\xEF\xBB\xBF# A new first line\r\n";
    for (const std::string& line : split(plain, "\n")) {
        const std::size_t indent = std::min(line.find_first_not_of(' '), line.size());
        saved_on_windows += repeated("\t", indent / 2) + line.substr(indent) + "  \r\n\r\n";
    }
    EXPECT_EQ(digest_at(20, Model::from_source(saved_on_windows)), digest_at(20, Model::from_source(plain)));
}

TEST(Replay, TheErrorOfASimultaneousBlockIsTheLowestIds) {
    const std::string source = R"(
world:
  size: 500, 500
pets:
  ants:
    load: number
setup:
  create ants 50_000:
    set-random-position
step together:
  ants:
    load := (count ants in-radius 2) + (if (id % 1000 = 777) then 0 / 0 else 0)
)";
    for (const int threads : {1, 2, 7}) {
        Simulation simulation(Model::from_source(source), {.threads = threads});
        EXPECT_THAT([&] { simulation.step(); },
                    testing::ThrowsMessage<RunError>(testing::HasSubstr("at tick 0, in pet 777 of ants")));
    }
}

}  // namespace
}  // namespace shoal::test
