// What the boids lab says of its sliders, presets and predator.
#include "support/models.hpp"

namespace shoal::test {
namespace {

using Row = std::map<std::string, double>;

const Model& measured_boids() {
    static const Model model = [] {
        const std::vector<std::string> parts = split(shipped_model("boids").source, "monitors:\n");
        return Model::from_source(parts.at(0) + R"(monitors:
  all: number = count boids
  circling: number = milling(boids)
  gap: number = median boids report (distance-to(nearest boids))
  company: number = mean boids report (count boids in-radius vision)
  groups: number = cluster-count(boids, vision)
  width: number = max boids report (distance-to(centroid))
  slowest: number = min boids report (length(velocity))
  fastest: number = max boids report (length(velocity))
)" + parts.at(1));
    }();
    return model;
}

// Each figure's least, mean and greatest over some seeds.
struct Outcomes {
    Row least;
    Row mean;
    Row most;
};

Outcomes outcomes_of(RunOptions options, int seeds) {
    Outcomes outcomes;
    for (options.seed = 1; std::cmp_less_equal(options.seed, seeds); ++options.seed) {
        for (const auto& [name, value] : row_at(900, measured_boids(), options)) {
            outcomes.least[name] = options.seed == 1 ? value : std::min(outcomes.least[name], value);
            outcomes.most[name] = std::max(outcomes.most[name], value);
            outcomes.mean[name] += value / seeds;
        }
    }
    return outcomes;
}

Outcomes preset(const std::string& name) {
    return outcomes_of({.preset = name}, 20);
}

Row with(const Params& params) {
    return outcomes_of({.params = params}, 10).mean;
}

TEST(BoidsPresets, ClassicRisesFromDisorderToSpacedFlocks) {
    auto [least, mean, most] = preset("classic");
    EXPECT_LT(row_at(0, measured_boids())["polarization"], 0.15);
    EXPECT_GT(mean["polarization"], 0.85);
    EXPECT_GT(least["gap"], 8);
    EXPECT_LT(most["gap"], 16);
}

TEST(BoidsPresets, TightBallIsOneSmallDenseGroup) {
    auto [least, mean, most] = preset("tight-ball");
    EXPECT_EQ(most["groups"], 1);
    EXPECT_LT(most["width"], 90);
    EXPECT_LT(most["gap"], 7);
}

TEST(BoidsPresets, LooseSwarmIsSparseAndWithoutACourse) {
    auto [least, mean, most] = preset("loose-swarm");
    EXPECT_GT(least["gap"], 22);
    EXPECT_LT(most["polarization"], 0.25);
}

TEST(BoidsPresets, MillingCircles) {
    auto [least, mean, most] = preset("milling");
    EXPECT_GT(least["circling"], 0.7);
    EXPECT_LT(mean["polarization"], 0.35);
}

TEST(BoidsSliders, MillingNeedsABlindSpot) {
    EXPECT_LT(outcomes_of({.params = {{"field-of-view", 360.0}}, .preset = "milling"}, 4).most["circling"],
              0.3);
}

TEST(BoidsPresets, StreamingKeepsOneCourse) {
    EXPECT_GT(preset("streaming").least["polarization"], 0.9);
}

TEST(BoidsSliders, MoreAgentsMakeDenserFlocks) {
    EXPECT_GT(with({{"population", 360.0}})["company"], 5 * with({{"population", 20.0}})["company"]);
}

TEST(BoidsSliders, SpeedStaysBetweenTheCapAndHalfOfIt) {
    for (const double cap : {1.0, 5.0}) {
        auto [least, mean, most] = outcomes_of({.params = {{"max-speed", cap}, {"alignment", 0.0}}}, 2);
        EXPECT_NEAR(least["slowest"], cap / 2, 1e-9);
        EXPECT_NEAR(most["fastest"], cap, 1e-9);
    }
}

TEST(BoidsSliders, VisionDecidesBetweenOneFlockAndMany) {
    EXPECT_LE(with({{"vision", 90.0}})["groups"], 1.5);
    EXPECT_GT(with({{"vision", 20.0}})["groups"], 15);
}

TEST(BoidsSliders, SeparationDecidesBetweenAPileAndAGas) {
    EXPECT_LT(with({{"separation", 0.0}})["gap"], 1);
    EXPECT_GT(with({{"separation", 3.0}})["gap"], 28);
}

TEST(BoidsSliders, AlignmentDecidesBetweenBlobsAndStreams) {
    auto blobs = with({{"alignment", 0.0}});
    EXPECT_LT(blobs["polarization"], 0.3);
    EXPECT_GT(blobs["company"], 2 * row_at(0, measured_boids())["company"]);
    EXPECT_GT(with({{"alignment", 3.0}, {"separation", 1.0}})["polarization"], 0.85);
}

TEST(BoidsSliders, CohesionMakesABallOrWithoutSeparationAKnot) {
    EXPECT_LT(with({{"cohesion", 3.0}})["gap"], 0.7 * with({})["gap"]);
    EXPECT_LT(with({{"cohesion", 3.0}, {"separation", 0.1}})["gap"], 1);
}

TEST(Boids, ComeAndGoWithoutARestart) {
    Simulation simulation(measured_boids());
    for (const double population : {500.0, 10.0, 37.0}) {
        simulation.set_param("population", population);
        simulation.step();
        EXPECT_EQ(row_of(simulation)["all"], population);
    }
}

TEST(Boids, FleeStraightAwayFromAPredator) {
    const Params alone = {{"population", 1.0}, {"start-area", 0.0}};
    Simulation simulation(measured_boids(), {.params = alone});
    simulation.click(480 - 60, 300);
    run_to(simulation, 12);
    const auto way = [&](const std::string& name) {
        return simulation.field("boids", name).at(0) - simulation.field("predators", name).at(0);
    };
    const auto speed = [&](const char* name) { return simulation.field("boids", name).at(0); };
    EXPECT_NEAR(std::atan2(speed("velocity.y"), speed("velocity.x")), std::atan2(way("y"), way("x")), 0.05);
}

TEST(Boids, APredatorLowersPolarizationAndTheFlockHeals) {
    const Model model = Model::load("boids");
    constexpr int seeds = 20;
    Row mean;
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        Simulation simulation(model, {.seed = seed});
        run_to(simulation, 900);
        const double before = row_of(simulation)["polarization"];
        simulation.click(simulation.field("boids", "x").at(0), simulation.field("boids", "y").at(0));
        double lowest = 1;
        while (simulation.step() && row_of(simulation)["hunting"] > 0) {
            lowest = std::min(lowest, row_of(simulation)["polarization"]);
        }
        EXPECT_EQ(simulation.tick(), 1200);
        run_to(simulation, 2100);
        mean["fall"] += (before - lowest) / seeds;
        mean["after"] += row_of(simulation)["polarization"] / seeds;
    }
    EXPECT_GT(mean["fall"], 0.4);
    EXPECT_GT(mean["after"], 0.85);
}

}  // namespace
}  // namespace shoal::test
