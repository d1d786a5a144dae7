// Buttons, which run between ticks.
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string dice = R"(
params:
  batch: number = 2
pets:
  ants:
memory:
  roll: number
monitors:
  rolled: number = roll
  colony: number = count ants
setup:
  create ants batch
buttons:
  # Draws a number.
  throw:
    roll := random(1_000_000_000)
  breed: create ants batch
  cull:
    1 random ants:
      die
)";

double rolled(Simulation& simulation) {
    simulation.press("throw");
    return row_of(simulation)["rolled"];
}

TEST(Buttons, RunOnlyTheirOwnLinesAndTakeNoTick) {
    for (const bool reference : {false, true}) {
        Simulation simulation(Model::from_source(dice, "m.pet", {.reference = reference}));
        for (const char* button : {"breed", "breed", "cull"}) simulation.press(button);
        EXPECT_EQ(row_of(simulation), (std::map<std::string, double>{{"rolled", 0}, {"colony", 5}}));
        EXPECT_EQ(simulation.tick(), 0);
    }
}

TEST(Buttons, DrawAfreshAtEachPressAndAlikeAfterACheckpoint) {
    const Model model = Model::from_source(dice);
    Simulation simulation(model);
    const double first = rolled(simulation);
    Simulation resumed = Simulation::resume(model, simulation.checkpoint());
    const double second = rolled(simulation);
    EXPECT_NE(first, second);
    EXPECT_EQ(rolled(resumed), second);
}

TEST(Buttons, AreDeclaredWithTheirHelpAndKeepTheirParamsLive) {
    const Declarations declared = Model::from_source(dice).declarations();
    ASSERT_EQ(declared.buttons.size(), 3U);
    EXPECT_EQ(declared.buttons[0].help, "Draws a number.");
    EXPECT_FALSE(declared.params[0].needs_restart);
}

TEST(Buttons, ThatDoNotExistLeaveTheRunWhole) {
    Simulation simulation(Model::from_source(dice));
    EXPECT_THAT([&] { simulation.press("thro"); },
                testing::ThrowsMessage<InputError>(HasSubstr("did you mean `throw`?")));
    EXPECT_TRUE(simulation.step());
}

TEST(Buttons, HaveNoAgentAndNoPointer) {
    const std::string start = "pets:\n  ants:\nmemory:\n  spot: vector\nbuttons:\n  go:\n    ";
    EXPECT_THAT(refusal(start + "spot := pointer\n"), HasSubstr("`pointer` is known only in `brush:`"));
    EXPECT_THAT(refusal(start + "forward(1)\n"), HasSubstr("no current agent"));
    EXPECT_THAT(refusal(start + "create ants 1\n  go:\n    create ants 2\n"),
                HasSubstr("two buttons named `go`"));
    EXPECT_THAT(refusal("buttons:\n  go(n: number):\n    show(n)\n"), HasSubstr("takes no arguments"));
    EXPECT_THAT(refusal("buttons:\n  Add one:\n    show(1)\n"), HasSubstr("write `add-one:`"));
}

// What a step keeps from tick to tick, such as a count or an index, must not outlast a press.
TEST(Buttons, AreSeenByTheNextStep) {
    Simulation simulation(Model::from_source(R"(
pets:
  ants:
    seen: number
monitors:
  sightings: number = sum ants report (seen)
setup:
  create ants 3
step:
  ants:
    seen := count ants here
buttons:
  part:
    1 random ants:
      forward(5)
)"));
    std::vector<double> sightings;
    for (const bool presses : {false, true}) {
        if (presses) simulation.press("part");
        simulation.step();
        sightings.push_back(row_of(simulation)["sightings"]);
    }
    EXPECT_THAT(sightings, ElementsAre(9, 5));
}

}  // namespace
}  // namespace shoal::test
