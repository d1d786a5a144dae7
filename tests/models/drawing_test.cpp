// What a run gives to those who draw and inspect it.
#include <nlohmann/json.hpp>

#include "base/appearance.hpp"
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene first_scene(const std::string& source) {
    Scene scene;
    Simulation(Model::from_source(source)).draw(scene);
    return scene;
}

TEST(Style, ListsTheLanguagesShapesInOrderAndHasItsGround) {
    const auto style = nlohmann::json::parse(project_file("web/src/world/style.json"));
    std::vector<std::string> names;
    for (const nlohmann::json& shape : style.at("shapes")) names.push_back(shape.at("name"));
    EXPECT_EQ(names, shape_names());
    EXPECT_EQ(first_scene("").patch_colors.at(0), color_named(style.at("ground").get<std::string>()));
    EXPECT_EQ(wall_color, color_named(style.at("walls").at("color").get<std::string>()));
}

TEST(Cone, IsGivenForEverySpriteOnceAnyViewHasOne) {
    // `cone` is a key of the view only, so it is still free as a name.
    const std::string breeds = R"(
pets:
  early:
  seers:
    cone: number
  late:
setup:
  create early 1
  create seers 4:
    cone := 250 * id - 400
    hidden := id = 3
  create late 1
view:
  seers:
)";
    EXPECT_THAT(first_scene(breeds + "    ring: 5\n    cone: cone\n").cones,
                ElementsAre(360, 0, 100, 360, 360));
    EXPECT_THAT(first_scene(breeds + "    ring: 5\n").cones, ElementsAre());
    EXPECT_THAT(refusal(breeds + "    cone: 90\n"), HasSubstr("this view has no `ring`"));
}

double inspected_heading(const std::string& world, const std::string& setup) {
    Simulation simulation(Model::from_source("world:\n  size: 10, 10\n  " + world +
                                             "\npets:\n  balls:\n    velocity: vector\n"
                                             "setup:\n  create balls 1:\n    " +
                                             setup + "\nstep:\n  balls:\n    move(velocity)\n"));
    simulation.step();
    const Pet pet = simulation.pet(0).value_or(Pet{});
    return std::get<double>(std::map(pet.fields.begin(), pet.fields.end()).at("heading"));
}

TEST(InspectedHeading, IsTheVelocitysUnlessTheBreedTurns) {
    EXPECT_DOUBLE_EQ(inspected_heading("topology: torus", "velocity := vec(0, -2)"), 270);
    EXPECT_DOUBLE_EQ(inspected_heading("angles: compass", "velocity := vec(2, 0)"), 90);
    EXPECT_DOUBLE_EQ(inspected_heading("topology: bounce", "velocity := vec(-1, 1)"), 45);
    EXPECT_DOUBLE_EQ(inspected_heading("topology: torus", "velocity := vec(0, 1)\n    turn(30)"), 30);
}

TEST(ShippedModels, GiveNoWarning) {
    for (const ShippedModel& shipped : shipped_models()) {
        const Model model = Model::from_source(shipped.source, shipped.name, {.reference = true});
        for (const Diagnostic& warning : model.warnings())
            ADD_FAILURE() << shipped.name << ": " << warning.message;
    }
}

}  // namespace
}  // namespace shoal::test
