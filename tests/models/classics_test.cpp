// The result that each classic model must show. docs/validation.md gives the figures.
#include <numbers>
#include <numeric>

#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

TEST(Flocking, OrderEmergesInNoFavouredDirection) {
    const Model model = Model::load("flocking");
    constexpr int runs = 60;
    double order = 0;
    std::array<double, 4> harmonics{};
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
        Simulation simulation(model, {.seed = seed});
        EXPECT_LT(row_of(simulation)["order"], 0.2);
        run_to(simulation, 600);
        auto row = row_of(simulation);
        order += row["order"] / runs;
        // Once round finds a favoured direction, and four times round a liking for the grid's axes.
        const double course = row["course"] * std::numbers::pi / 180;
        const std::array terms = {std::cos(course), std::sin(course), std::cos(4 * course),
                                  std::sin(4 * course)};
        for (std::size_t n = 0; n < terms.size(); ++n) harmonics[n] += terms[n] / runs;
    }
    EXPECT_GT(order, 0.9);
    const double rayleigh_limit = std::sqrt(-std::log(0.01) / runs);
    EXPECT_LT(std::hypot(harmonics[0], harmonics[1]), rayleigh_limit);
    EXPECT_LT(std::hypot(harmonics[2], harmonics[3]), rayleigh_limit);
}

TEST(Ants, AllFoodReachesTheNestTheNearestPileFirst) {
    const Model model = Model::load("ants");
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Simulation simulation(model, {.seed = seed});
        auto row = row_of(simulation);
        const double food = row["near-food"] + row["middle-food"] + row["far-food"];
        while (row["near-food"] > 0 && simulation.tick() < 5000 && simulation.step())
            row = row_of(simulation);
        EXPECT_GT(std::min(row["middle-food"], row["far-food"]), 0);
        run_to(simulation, 5000);
        EXPECT_EQ(row_of(simulation)["stored"], food);
    }
}

TEST(Termites, ChipsAreConservedAndPilesGrowFewer) {
    const Model model = Model::load("termites");
    Simulation simulation(model);
    auto before = row_of(simulation);
    for (const int tick : {100, 1000, 10'000}) {
        run_to(simulation, tick);
        auto row = row_of(simulation);
        EXPECT_EQ(row["chips"], before["chips"]);
        EXPECT_LT(row["piles"], before["piles"]);
        before = row;
    }
    EXPECT_LT(before["piles"], 60);
}

// Of one series now with another `lag` ticks later.
double correlation(std::span<const double> now, std::span<const double> later, std::size_t lag) {
    const auto centred = [](std::span<const double> series) {
        const double mean = std::reduce(series.begin(), series.end()) / static_cast<double>(series.size());
        std::vector<double> values(series.begin(), series.end());
        for (double& value : values) value -= mean;
        return values;
    };
    const auto dot = [](const auto& a, const auto& b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const std::vector<double> a = centred(now.first(now.size() - lag));
    const std::vector<double> b = centred(later.subspan(lag));
    return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

TEST(WolfSheep, BothSurviveAndOscillateWithWolvesLagging) {
    const Model model = Model::load("wolf-sheep");
    Simulation simulation(model);
    run_to(simulation, 200);
    std::vector<double> sheep;
    std::vector<double> wolves;
    while (simulation.tick() < 5000 && simulation.step()) {
        auto row = row_of(simulation);
        sheep.push_back(row["flock"]);
        wolves.push_back(row["pack"]);
    }
    EXPECT_GT(std::min(sheep.back(), wolves.back()), 0);
    EXPECT_LT(correlation(wolves, wolves, 80), -0.2) << "half a cycle on";
    EXPECT_GT(correlation(sheep, wolves, 50), 0.4) << "wolves follow sheep";
    EXPECT_LT(correlation(wolves, sheep, 30), 0) << "sheep do not follow wolves";
}

TEST(Slime, VeinsFormOneNetworkAroundManyHoles) {
    const std::string measures =
        "monitors:\n"
        "  holes: number = cluster-count(patches where not on-a-vein, 1)\n"
        "  pieces: number = cluster-count(patches where on-a-vein, 1.5)\n";
    const std::vector<std::string> parts = split(shipped_model("slime").source, "monitors:\n");
    auto row = row_at(300, Model::from_source(parts.at(0) + measures + parts.at(1)));
    EXPECT_GT(row["contrast"], 2);
    EXPECT_LT(row["cover"], 0.25);
    EXPECT_GE(row["holes"], 10);
    EXPECT_LT(row["pieces"], row["holes"]);
}

TEST(Slime, EveryBlockOfItsStepRunsInParallel) {
    const std::string step = split(split(Model::load("slime").explain(), "step\n").at(1), "monitors\n").at(0);
    EXPECT_THAT(step, AllOf(testing::HasSubstr("on threads"), testing::Not(testing::HasSubstr("at a time"))));
}

TEST(Segregation, AlikeNeighboursRiseFromHalfToThreeQuarters) {
    const Model model = Model::load("segregation");
    constexpr int runs = 20;
    double before = 0;
    double after = 0;
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
        before += row_at(0, model, {.seed = seed})["similar"] / runs;
        after += row_at(500, model, {.seed = seed})["similar"] / runs;
    }
    EXPECT_NEAR(before, 50, 1);
    EXPECT_THAT(after, AllOf(Ge(70), Le(77)));
}

TEST(Fire, CrossesOnlyAboveThePercolationThreshold) {
    const Model model = Model::load("fire");
    const auto crossings = [&](double density) {
        double count = 0;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            count += row_at(5000, model, {.seed = seed, .params = {{"density", density}}})["crossed"];
        }
        return count;
    };
    EXPECT_LE(crossings(0.55), 1);
    EXPECT_LE(crossings(0.58), 3);
    EXPECT_GE(crossings(0.61), 17);
    EXPECT_GE(crossings(0.64), 19);
}

TEST(Life, TheRPentominoSettlesAt116CellsUntilItsGlidersCrash) {
    const Model model = Model::load("life");
    Simulation simulation(model, {.preset = "pentomino"});
    const auto is_settled = [&] { return row_of(simulation)["population"] == 116; };
    run_to(simulation, 1102);
    EXPECT_FALSE(is_settled());
    while (simulation.step() && is_settled() && simulation.tick() < 2000) {
    }
    EXPECT_EQ(simulation.tick(), 1558);
}

TEST(Life, AClickFlipsACell) {
    const Model model = Model::load("life");
    Simulation simulation(model, {.params = {{"start", "blank"}}});
    for (const double x : {3.0, 4.0, 4.2}) simulation.click(x, 3);
    EXPECT_EQ(row_of(simulation)["population"], 1);
}

}  // namespace
}  // namespace shoal::test
