// The result that each model with variables and lists must show. docs/validation.md gives the figures.
#include <numeric>

#include "support/models.hpp"

namespace shoal::test {
namespace {

// A monitor at each tick from the first to the last.
std::vector<double> series(Simulation& simulation, const std::string& name, int first, int last) {
    run_to(simulation, first);
    std::vector<double> values;
    while (simulation.tick() < last && simulation.step()) values.push_back(row_of(simulation).at(name));
    return values;
}

double mean_of(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

TEST(Wealth, SettlesAtTheGiniCoefficientOfAGeometricDistribution) {
    Simulation simulation(Model::load("wealth"));
    EXPECT_EQ(row_of(simulation)["inequality"], 0);
    EXPECT_NEAR(mean_of(series(simulation, "inequality", 5000, 8000)), 21.0 / 41, 0.03);
}

TEST(Culture, FewTraitsGiveOneCultureAndManyGiveMany) {
    const Model model = Model::load("culture");
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        EXPECT_EQ(row_at(50'000, model, {.seed = seed, .preset = "few-traits"})["cultures"], 1);
        EXPECT_LT(row_at(50'000, model, {.seed = seed, .preset = "many-traits"})["largest"], 0.1);
    }
}

TEST(Sandpile, FindsItsOwnHeight) {
    Simulation simulation(Model::load("sandpile"));
    const double height = mean_of(series(simulation, "height", 3000, 4000));
    EXPECT_GT(height, 2.09);
    EXPECT_LT(height, 2.125);
}

TEST(ElFarol, AttendanceStaysNearTheThresholdAndNeverSettles) {
    const Model model = Model::load("el-farol");
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        Simulation simulation(model, {.seed = seed});
        const std::vector<double> attendance = series(simulation, "attendance", 100, 1000);
        EXPECT_NEAR(mean_of(attendance), 60, 5);
        const auto [least, most] = std::ranges::minmax(std::span(attendance).last(50));
        EXPECT_GT(most - least, 10);
    }
}

TEST(Leaders, ALargerSchoolNeedsASmallerShare) {
    const Model model = Model::load("leaders");
    const auto accuracy = [&](double population, double informed) {
        std::vector<double> runs;
        for (std::uint64_t seed = 1; seed <= 20; ++seed) {
            const Params params{{"population", population}, {"informed", informed}};
            runs.push_back(row_at(1000, model, {.seed = seed, .params = params}).at("accuracy"));
        }
        return mean_of(runs);
    };
    EXPECT_NEAR(accuracy(20, 0), 0, 0.45);
    EXPECT_NEAR(accuracy(20, 0.05), 0.4, 0.4);
    EXPECT_GT(accuracy(20, 0.5), 0.95);
    EXPECT_GT(accuracy(200, 0.05), 0.85);
}

}  // namespace
}  // namespace shoal::test
