// The result that each model with links, walls or Voronoi neighbours must show. docs/validation.md gives the
// figures.
#include "support/models.hpp"

namespace shoal::test {
namespace {

constexpr std::int64_t until_it_stops = 100'000;

TEST(Epidemic, DiesOutBelowTheThresholdAndTakesFourFifthsAboveIt) {
    const Model model = Model::load("epidemic");
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Params params{{"population", 50'000.0}, {"first-cases", 10.0}};
        const auto reached = [&](const char* preset) {
            return row_at(until_it_stops, model,
                          {.seed = seed, .params = params, .preset = preset})["reached"];
        };
        EXPECT_LT(reached("below-threshold"), 0.01);
        EXPECT_NEAR(reached("outbreak"), 0.80, 0.02);
    }
}

TEST(SmallWorld, KeepsItsCliquesWhileAFewShortcutsShortenItsPaths) {
    const Model model = Model::load("small-world");
    const auto ring = row_at(0, model, {.preset = "ring"});
    EXPECT_NEAR(ring.at("cliques"), 2.0 / 3, 1e-12);
    EXPECT_NEAR(ring.at("path"), 50.45, 0.01);
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const auto rewired = row_at(0, model, {.seed = seed, .preset = "shortcuts"});
        EXPECT_GT(rewired.at("cliques"), 0.9 * ring.at("cliques"));
        EXPECT_LT(rewired.at("path"), ring.at("path") / 4);
    }
}

TEST(Hubs, HasTheDegreesOfPreferentialAttachment) {
    const auto row = row_at(until_it_stops, Model::load("hubs"), {.params = {{"population", 50'000.0}}});
    EXPECT_NEAR(row.at("one-link"), 2.0 / 3, 0.01);
    EXPECT_NEAR(row.at("two-links"), 1.0 / 6, 0.01);
    EXPECT_NEAR(row.at("three-links"), 1.0 / 15, 0.01);
}

// The ticks until all are out. At each of them, everyone must be alone on a patch that is no wall.
std::int64_t time_to_get_out(const Model& model, std::uint64_t seed, const std::string& preset) {
    Simulation simulation(model, {.seed = seed, .preset = preset});
    const std::vector<double> walls = simulation.field("patches", "wall");
    while (simulation.tick() < 2000 && simulation.step()) {
        std::vector<double> is_taken = walls;
        const std::vector<double> x = simulation.field("people", "x");
        const std::vector<double> y = simulation.field("people", "y");
        for (std::size_t n = 0; n < x.size(); ++n) {
            const auto patch =
                static_cast<std::size_t>(y[n] * static_cast<double>(simulation.patch_grid()[0]) + x[n]);
            EXPECT_EQ(std::exchange(is_taken.at(patch), 1), 0);
        }
    }
    EXPECT_EQ(row_of(simulation)["inside"], 0);
    return simulation.tick();
}

TEST(Evacuation, AllGetOutRoundTheWallsAndSoonerByAWiderDoor) {
    const Model model = Model::load("evacuation");
    for (std::uint64_t seed = 1; seed <= 3; ++seed)
        EXPECT_LT(2 * time_to_get_out(model, seed, "wide-door"), time_to_get_out(model, seed, "narrow-door"));
}

double settled_order(const std::string& name, double side) {
    Simulation simulation(Model::load(name), {.params = {{"side", side}, {"speed", 0.003 * side}}});
    run_to(simulation, 500);
    double sum = 0;
    while (simulation.tick() < 1500 && simulation.step()) sum += row_of(simulation)["order"];
    return sum / 1000;
}

TEST(MetricFree, KeepsItsOrderAtAHundredthOfTheDensityWhereVicsekLosesItsOwn) {
    const double dense = settled_order("metric-free", 10);
    EXPECT_GT(dense, 0.6);
    EXPECT_NEAR(settled_order("metric-free", 100), dense, 0.03);
    EXPECT_GT(settled_order("vicsek", 10), 0.7);
    EXPECT_LT(settled_order("vicsek", 100), 0.2);
}

TEST(Tank, HoldsItsFishWhileAMillForms) {
    const Model model = Model::load("tank");
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Simulation simulation(model, {.seed = seed});
        EXPECT_LT(row_of(simulation)["mill"], 0.2);
        const double radius = std::get<double>(simulation.params().at("radius"));
        double farthest = 0;
        while (simulation.tick() < 1500 && simulation.step()) {
            const std::vector<double> x = simulation.field("fish", "x");
            const std::vector<double> y = simulation.field("fish", "y");
            for (std::size_t n = 0; n < x.size(); ++n)
                farthest = std::max(farthest, std::hypot(x[n] - 50, y[n] - 50));
        }
        EXPECT_LT(farthest, radius);
        EXPECT_GT(row_of(simulation)["mill"], 0.85);
        EXPECT_LT(row_of(simulation)["order"], 0.3);
    }
}

}  // namespace
}  // namespace shoal::test
