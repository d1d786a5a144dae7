// A view's labels, lines, background and palettes.
#include <set>

#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string ants_with(const std::string& view) {
    return R"(
world:
  x: 0..9
  y: 0..1
  topology: torus
pets:
  ants:
    mood: calm | cross
    friend: ants
links:
  link ties:
setup:
  create ants 4:
    set-position(3 * id, 0)
    mood := if (id = 1) then cross else calm
  ants:
    friend := one-of ants where (id = (mine.id + 3) % 4)
  ants where (id = 2):
    die
view:
  )" + view +
           "\n";
}

Scene scene_with(const std::string& view, std::optional<std::uint32_t> background = {}) {
    Scene scene;
    Simulation(Model::from_source(ants_with(view))).draw(scene, background);
    return scene;
}

// Each is its owner's id, and then its text.
std::vector<std::string> labels_of(const std::string& label) {
    const Scene scene = scene_with("ants:\n    label: " + label);
    std::vector<std::string> texts;
    texts.reserve(scene.pet_labels.size());
    for (const auto& [number, word, owner] : scene.pet_labels)
        texts.push_back(std::to_string(scene.sprites[owner].id) + ' ' +
                        (word < 0 ? number_text(number) : scene.label_words[word]));
    return texts;
}

TEST(Label, IsANumberAnEnumABooleanOrText) {
    EXPECT_THAT(labels_of("x / 2"), ElementsAre("0 0", "1 1.5", "3 4.5"));
    EXPECT_THAT(labels_of("mood"), ElementsAre("0 calm", "1 cross", "3 calm"));
    EXPECT_THAT(labels_of("id = 3"), ElementsAre("0 false", "1 false", "3 true"));
    EXPECT_THAT(labels_of(R"(if (id = 0) then "<é>" else if (id = 1) then 7 else "")"),
                ElementsAre("0 <é>", "1 7"));
    EXPECT_THAT(labels_of("mean ants in-radius 0.1 report (x)"), ElementsAre());
    EXPECT_THAT(refusal(ants_with("ants:\n    label: friend")), HasSubstr("write `.id` after it"));
    EXPECT_THAT(refusal(ants_with("ants:\n    label: \"x is \" + x")), HasSubstr("cannot be joined"));
}

TEST(Label, OfAPatchGoesWithItsColour) {
    const Scene scene = scene_with("patches:\n    label: if (px = 2 and py = 1) then 5 else \"\"");
    ASSERT_EQ(scene.patch_labels.size(), 1U);
    EXPECT_EQ(scene.patch_labels[0].owner, 12U);
}

// Along x, from its start to its end.
std::vector<float> ways_of(const std::string& target) {
    const Scene scene = scene_with("ants:\n    line-to: " + target);
    EXPECT_THAT(scene.link_ids, testing::Each(Scene::no_link));
    std::vector<float> ways;
    ways.reserve(scene.links.size());
    for (const LinkLine& line : scene.links) ways.push_back(line.to[0] - line.from[0]);
    return ways;
}

TEST(LineTo, GoesTheShortWayToWhoeverIsAlive) {
    EXPECT_THAT(ways_of("friend"), ElementsAre(-1, -3));
    EXPECT_THAT(ways_of("if (id = 3) then vec(21, 0) else nobody"), ElementsAre(2));
    EXPECT_THAT(ways_of("patch-at(1, 1)"), ElementsAre(1, -2, 2));
    EXPECT_THAT(refusal(ants_with("ants:\n    line-to: 3")), HasSubstr("must be an agent or a point"));
    EXPECT_THAT(refusal(ants_with("patches:\n    line-to: vec(0, 0)")), HasSubstr("only a pet has"));
}

TEST(Thickness, IsForLinksAlone) {
    EXPECT_EQ(refusal(ants_with("ties:\n    thickness: 2")), "");
    EXPECT_THAT(refusal(ants_with("ants:\n    thickness: 2")), HasSubstr("write `size:` for a pet"));
    EXPECT_THAT(refusal(ants_with("ties:\n    label: 2")), HasSubstr("a link has no `label`"));
}

TEST(Background, ColoursThePatchesThatHaveNoColourOfTheirOwn) {
    const std::string night = R"(background: if (tick > 5) then "white" else "navy")";
    EXPECT_EQ(scene_with(night).background, 0x000080U);
    EXPECT_THAT(scene_with(night).patch_colors, testing::Each(0x000080U));
    EXPECT_THAT(scene_with(night, 0xffeedd).patch_colors, testing::Each(0xffeeddU));
    EXPECT_THAT(scene_with(night + "\n  patches:\n    color: \"black\"").patch_colors, testing::Each(0U));
    EXPECT_EQ(scene_with("ants:\n    size: 2").background, std::nullopt);
    EXPECT_THAT(refusal(ants_with("background: white")), HasSubstr("put it in quotes"));
}

std::vector<std::uint32_t> patch_colors(const std::string& scale) {
    return scene_with("patches:\n    color: scale(" + scale + ")").patch_colors;
}

TEST(Palette, TwilightGoesRound) {
    const std::vector<std::uint32_t> colors = patch_colors(R"("twilight", 90 * px - 360, 0, 360)");
    for (std::size_t n = 0; n < 6; ++n) EXPECT_EQ(colors[n], colors[n + 4]);
    EXPECT_EQ(std::set(colors.begin(), colors.end()).size(), 4U);
}

TEST(Palette, CategoryHasAColourForEachWholeNumber) {
    const std::vector<std::uint32_t> colors = patch_colors(R"("category", px + 10 * py - 3)");
    EXPECT_EQ(std::set(colors.begin(), colors.end()).size(), 20U);
    EXPECT_EQ(patch_colors(R"("category", px + 10 * py + 0.5, 3, 19)"), colors);
    const Scene moods = scene_with("ants:\n    color: scale(\"category\", mood)");
    EXPECT_EQ(std::pair(moods.sprites.at(0).color, moods.sprites.at(1).color),
              std::pair(colors[3], colors[4]));
    EXPECT_THAT(refusal(ants_with("ants:\n    color: scale(\"viridis\", x)")), HasSubstr("low, high"));
}

}  // namespace
}  // namespace shoal::test
