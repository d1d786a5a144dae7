// What plots show, and that they change nothing.
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string with_ants(int ants, const std::string& plots) {
    return "pets:\n  ants:\n    load: number\nmonitors:\n  colony: number = count ants\n  centre: vector = "
           "centroid(ants)\n"
           "setup:\n  create ants " +
           std::to_string(ants) + ":\n    load := id\nplots:\n  " + plots + "\n";
}

PlotData plot_of(const std::string& plot, int ants = 5) {
    return Simulation(Model::from_source(with_ants(ants, "p: " + plot))).plots().at(0);
}

TEST(Histogram, HoldsEachLowerEdgeAndTheHighEnd) {
    const PlotData data =
        plot_of("bars([-1, 0, 1.9, 2, 5.9, 6, 6.1, 7, mean ants report (load)], 0, 6, 3)", 0);
    EXPECT_THAT(data.heights, ElementsAre(2, 1, 2));
    EXPECT_EQ(std::tuple(data.total, data.below, data.above, data.missing), std::tuple(9, 1, 2, 1));
}

TEST(Histogram, GivesEachWholeNumberItsOwnBin) {
    EXPECT_THAT(plot_of("bars(list ants report (load), 0, 100, 100)", 100).heights, testing::Each(1));
}

TEST(Histogram, TakesWhateverEndsTheDataGive) {
    const std::string plot =
        "bars(list ants report (load), min ants report (load), max ants report (load), colony)";
    EXPECT_THAT(plot_of(plot, 3).heights, ElementsAre(1, 1, 1));
    EXPECT_THAT(plot_of(plot, 1).heights, ElementsAre(1));
    EXPECT_THAT(plot_of(plot, 0).heights, ElementsAre());
    EXPECT_EQ(plot_of(plot, 1500).heights.size(), PlotData::most_bins);
}

TEST(Bars, ShowAListInItsOrder) {
    const PlotData data = plot_of("bars(list ants where (load > 1) report (-load))");
    EXPECT_THAT(data.heights, ElementsAre(-2, -3, -4));
    EXPECT_THAT(data.places, ElementsAre(0, 1, 2));
    EXPECT_THAT(plot_of("bars([])").heights, ElementsAre());
}

TEST(Dots, AreAnEvenSampleOfALongList) {
    const PlotData data = plot_of("dots(list ants report (load), list ants report (2 * load))", 20'000);
    EXPECT_EQ(data.total, 20'000U);
    ASSERT_EQ(data.places.size(), PlotData::most_marks);
    EXPECT_EQ(std::pair(data.places.back(), data.heights.back()), std::pair(19'996.0, 39'992.0));
}

TEST(Dots, NeedListsOfOneLength) {
    EXPECT_THAT([] { plot_of("dots([1, 2], list ants report (load))"); },
                testing::ThrowsMessage<RunError>(HasSubstr("these have 2 and 5 elements")));
}

TEST(Plots, AreDeclaredWithCaptionsAsWritten) {
    const std::string plots =
        "# Its help.\n  a: lines(colony, centre)\n"
        "  b: dots(list ants report (sum ants report (load)), sorted([2, -1]))";
    const std::vector<Plot> declared = Model::from_source(with_ants(2, plots)).declarations().plots;
    EXPECT_EQ(declared.at(0).help, "Its help.");
    EXPECT_THAT(declared.at(0).series, ElementsAre("colony", "centre"));
    EXPECT_THAT(declared.at(1).series, ElementsAre("sum ants report (load)", "sorted([2, -1])"));
}

TEST(Plots, ThatAreWrongSayWhatToWriteEvenIfNobodyWatches) {
    const std::map<std::string, std::string> advice = {
        {"p: lines(colonie)", "did you mean `colony`?"},
        {"p: lines(count ants)", "give this value a name under `monitors:`"},
        {"p: lines()", "one or more monitors"},
        {"p: path(colony, centre)", "`centre` has several"},
        {"p: histogram([1], 0, 1, 2)", "write `bars(list, low, high, bins)`"},
        {"p: bars([1], 0, 1)", "a number of bins"},
        {"p: bars([1], 1, 0, 2)", "low end must be below"},
        {"p: bars([1], 0, 1, 2.5)", "a whole number of bins"},
        {"p: bars(ants)", "this is a set of agents"},
        {"p: bars(colony)", "must be a list of numbers"},
        {"p: bars(list ants report (position))", "must be a list of numbers"},
        {"p: bars([1])\n  p: bars([2])", "two plots named `p`"},
        {"lines(colony)", "write a name and a plot"},
    };
    for (const auto& [plot, words] : advice) {
        const std::string source = with_ants(1, plot);
        EXPECT_THAT([&] { Model::from_source(source, "m.pet", {.reference = true, .is_watched = false}); },
                    testing::ThrowsMessage<CompileError>(HasSubstr(words)))
            << plot;
    }
}

const std::string unwatched_flock = R"(
world:
  size: 30, 30
  topology: torus
pets:
  birds:
links:
  link pairs:
monitors:
  luck: number = random(1000)
setup:
  create birds 200:
    set-random-position
  connect-randomly(pairs, birds, 2)
step together:
  birds:
    turn(random(30) + count birds in-radius 2)
    forward(1)
    where random(50) = 0: die
view:
  birds:
    color: "red"
)";

const std::string watched_flock = unwatched_flock + R"(    label: random(9) + count link-neighbors(pairs)
    line-to: nearest birds
plots:
  degrees: bars(list 50 random birds report (count links-with(pairs)), 0, 5, 5)
  lucky: bars([luck])
)";

TEST(Plots, AndLabelsChangeNoDigest) {
    Simulation simulation(Model::from_source(watched_flock));
    Scene scene;
    while (simulation.tick() < 20) {
        EXPECT_THAT(simulation.plots().at(1).heights, ElementsAre(row_of(simulation)["luck"]));
        simulation.draw(scene);
        simulation.step();
    }
    EXPECT_EQ(simulation.digest(), digest_at(20, Model::from_source(unwatched_flock)));
}

TEST(Plots, ThatLookForWallsChangeNoDigest) {
    const std::string walk = "step:\n  ants:\n    turn(random(90))\n    forward(7.3)\n";
    EXPECT_EQ(digest_at(9, Model::from_source(with_ants(5, "p: bars([count patches where wall])") + walk)),
              digest_at(9, Model::from_source(with_ants(5, "") + walk)));
}

TEST(Plots, AndLabelsLeaveNoCodeIfNobodyWatches) {
    const auto code_of = [](const std::string& source) {
        return Model::from_source(source, "m.pet", {.is_watched = false}).intermediate_code();
    };
    EXPECT_EQ(code_of(watched_flock), code_of(unwatched_flock));
    EXPECT_THAT(code_of(watched_flock), Not(HasSubstr("; plots")));
}

TEST(ShippedModels, ShowTheirPlots) {
    for (const ShippedModel& shipped : shipped_models()) {
        const Model model = Model::from_source(shipped.source, shipped.name, {.reference = true});
        if (model.declarations().plots.empty()) continue;
        Simulation simulation(model);
        simulation.step();
        for (const Button& button : model.declarations().buttons) simulation.press(button.name);
        for (const PlotData& plot : simulation.plots())
            EXPECT_EQ(plot.below + plot.above + plot.missing, 0U) << shipped.name;
    }
}

}  // namespace
}  // namespace shoal::test
