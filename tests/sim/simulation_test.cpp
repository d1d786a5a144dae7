// The public C++ interface.
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* ants = R"(# Ants that walk east.
params:
  # Patches a tick.
  speed: number = slider(1, 0..3, step 0.5)
  pace: slow | quick = select(slow)
presets:
  hasty: speed = 3, pace = quick
patches:
  food: number
pets:
  ants:
    state: idle | busy
setup:
  create ants 3:
    state := if (id = 1) then busy else idle
step:
  ants:
    forward(speed * id)
brush:
  food := 1
  sprout(ants)
view:
  patches:
    color: scale("gray", food, 0, 1)
  ants:
    color: if (busy) then "Orange" else "#4cf"
    shape: "circle"
    size: 1 + id
)";

TEST(Model, DeclaresItsControls) {
    const Model model = Model::from_source(ants);
    const Declarations& declared = model.declarations();
    EXPECT_EQ(declared.description, "Ants that walk east.");
    EXPECT_EQ(declared.params.at(0).help, "Patches a tick.");
    EXPECT_EQ(declared.params.at(0).slider.value_or(Param::Slider{}).step, 0.5);
    EXPECT_THAT(declared.params.at(1).choices, ElementsAre("slow", "quick"));
    EXPECT_EQ(model.resolve_params({{"speed", "7"}}, "hasty"), (Params{{"speed", 7.0}, {"pace", "quick"}}));
    const Params misspelt = {{"sped", 1.0}};
    EXPECT_THAT([&] { return model.resolve_params(misspelt); },
                ThrowsMessage<InputError>(HasSubstr("`speed`")));
}

TEST(Simulation, TakesANewParamBetweenTicks) {
    Simulation simulation(Model::from_source(ants));
    simulation.step();
    simulation.set_param("speed", 2.0);
    simulation.step();
    EXPECT_THAT(simulation.field("ants", "x"), ElementsAre(0, 3, 6));
    EXPECT_THAT(simulation.field("ants", "state"), ElementsAre(0, 1, 0));
}

TEST(Simulation, DrawsWhatTheViewSays) {
    Simulation simulation(Model::from_source(ants));
    simulation.click(-24.2, -18);
    Scene scene;
    simulation.draw(scene);
    const std::vector<Sprite>& pets = scene.sprites;
    ASSERT_EQ(pets.size(), 4U);
    EXPECT_EQ(std::tuple(pets[0].color, pets[0].shape, pets[0].size),
              std::tuple(0x44ccffU, Shape::circle, 1));
    EXPECT_EQ(std::tuple(pets[1].color, pets[1].size), std::tuple(0xffa500U, 2));
    EXPECT_NEAR(scene.focus.low[0] + pets[3].position[0], -24.2, 1e-6);
    EXPECT_THAT(scene.patches, ElementsAre(51, 37));
    EXPECT_EQ(scene.patch_colors.at(0), 0x000000U);
    EXPECT_EQ(scene.patch_colors.at(1), 0xffffffU);
}

TEST(Simulation, DrawsOverlaysAndLeavesOutTheHidden) {
    Simulation simulation(Model::from_source(R"(
world:
  size: 10, 10
  topology: open
  angles: compass
pets:
  birds:
    velocity: vector
setup:
  create birds 3:
    position := vec(1000 + id, 0)
    velocity := vec(-2 * id, 0)
    hidden := id = 1
view:
  trace: centroid(birds)
  birds:
    ring: 5 + id
)"));
    Scene scene;
    simulation.draw(scene);
    ASSERT_EQ(std::pair(scene.population, scene.sprites.size()), std::pair(3UL, 2UL));
    EXPECT_THAT(scene.sprites[0].direction, ElementsAre(0, 127, 0)) << "at rest, it shows its heading";
    EXPECT_THAT(scene.sprites[1].direction, ElementsAre(-127, 0, 0));
    EXPECT_EQ(scene.sprites[1].ring, 7);
    EXPECT_EQ(scene.trace, (Vec{1001, 0, 0}));
    EXPECT_GT(scene.focus.low[0], 990) << "an open world is looked at where its pets are";
}

TEST(Simulation, DescribesOnePet) {
    Simulation simulation(Model::from_source(ants));
    const Pet pet = simulation.pet(1).value_or(Pet{});
    EXPECT_EQ(pet.breed, "ants");
    EXPECT_THAT(pet.fields, testing::Contains(std::pair<std::string, ParamValue>("state", "busy")));
    EXPECT_FALSE(simulation.pet(3));
}

TEST(Model, SaysWhichParamsNeedARestart) {
    const Model model = Model::load("flocking");
    std::vector<std::string> names;
    for (const Param& param : model.declarations().params) {
        if (param.needs_restart) names.push_back(param.name);
    }
    EXPECT_THAT(names, ElementsAre("population", "reach"));
}

TEST(Simulation, KeepsSayingWhyItFailed) {
    Simulation simulation(Model::from_source("memory:\n  m: number\nstep:\n  m := 0 / m\n"));
    EXPECT_THROW(simulation.step(), RunError);
    EXPECT_THROW(simulation.monitors(), RunError);
}

TEST(Simulation, TakesATopologyInPlaceOfTheWorld) {
    const std::string source =
        "world:\n  size: 100, 100\npets:\n  ants:\nsetup:\n  create ants 1:\n    forward(7)\n";
    Simulation simulation(Model::from_source(source, "m", {.topology = Topology::torus({5, 5, 0})}));
    EXPECT_THAT(simulation.field("ants", "x"), ElementsAre(2));
}

}  // namespace
}  // namespace shoal::test
