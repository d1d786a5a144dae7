// The result that each model of collective motion must show. docs/validation.md gives the figures.
#include "support/models.hpp"

namespace shoal::test {
namespace {

TEST(Murmuration, NeighboursFallIntoLine) {
    const Model model = Model::load("murmuration");
    const RunOptions smaller{.params = {{"population", 10'000.0}}};
    EXPECT_NEAR(row_at(0, model, smaller)["agreement"], 0, 0.05);
    EXPECT_GT(row_at(200, model, smaller)["agreement"], 0.9);
}

TEST(Vicsek, OrderFallsWithNoiseAsInTheReplications) {
    const Model model = Model::load("vicsek");
    const auto mean_order = [&](double noise) {
        constexpr int seeds = 3;
        constexpr int burn_in = 2000;
        constexpr int ticks = 8000;
        double total = 0;
        for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
            Simulation simulation(model, {.seed = seed, .params = {{"noise", noise}}});
            run_to(simulation, burn_in);
            while (simulation.tick() < ticks && simulation.step())
                total += std::get<double>(simulation.monitors()[0]);
        }
        return total / seeds / (ticks - burn_in);
    };
    EXPECT_NEAR(mean_order(1), 0.947, 0.02);
    EXPECT_NEAR(mean_order(2), 0.797, 0.02);
    EXPECT_NEAR(mean_order(3), 0.567, 0.02);
    EXPECT_NEAR(mean_order(4), 0.28, 0.04);
}

TEST(Couzin, SwarmsMillsOrSchoolsAsTheZoneWidens) {
    const Model model = Model::load("couzin");
    const auto runs_of_ten = [&](const char* preset, auto shows) {
        int count = 0;
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            auto row = row_at(1500, model, {.seed = seed, .preset = preset});
            count += shows(row["order"], row["circling"]) ? 1 : 0;
        }
        return count;
    };
    EXPECT_GE(
        runs_of_ten("swarm", [](double order, double circling) { return order < 0.35 && circling < 0.35; }),
        7);
    EXPECT_GE(runs_of_ten("mill", [](double, double circling) { return circling > 0.65; }), 7);
    EXPECT_GE(runs_of_ten("parallel", [](double order, double) { return order > 0.9; }), 7);
}

TEST(Starlings, CountingNeighboursKeepsTheFlockTogetherAfterAScare) {
    const Model model = Model::load("starlings");
    const auto whole_flocks = [&](RunOptions options, double least_pieces) {
        int whole = 0;
        for (options.seed = 1; options.seed <= 10; ++options.seed) {
            const double flocks = row_at(600, model, options)["flocks"];
            EXPECT_GE(flocks, least_pieces) << "seed " << options.seed;
            whole += flocks == 1 ? 1 : 0;
        }
        return whole;
    };
    EXPECT_GE(whole_flocks({.preset = "counting"}, 1), 8);
    EXPECT_EQ(whole_flocks({.preset = "measuring"}, 3), 0);
    EXPECT_GE(whole_flocks({.params = {{"fear", 0.0}}, .preset = "measuring"}, 1), 6)
        << "the hawk is the cause";
}

TEST(Starlings, BothKindsWatchAboutAsManyWhenTheHawkStrikes) {
    const Model model = Model::load("starlings");
    for (const char* preset : {"counting", "measuring"})
        EXPECT_NEAR(row_at(80, model, {.preset = preset})["in-sight"], 7, 1) << preset;
}

}  // namespace
}  // namespace shoal::test
