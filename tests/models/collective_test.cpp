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
    double in_sight = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const auto flocks = [&](bool by_count) {
            return row_at(300, model, {.seed = seed, .params = {{"by-count", by_count}}})["flocks"];
        };
        EXPECT_LT(flocks(true), flocks(false)) << "seed " << seed;
        in_sight += row_at(0, model, {.seed = seed})["in-sight"] / 10;
    }
    EXPECT_NEAR(in_sight, 7, 0.3) << "the radius must start with as many neighbours";
}

}  // namespace
}  // namespace shoal::test
