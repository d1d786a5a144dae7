// Inspecting patches, zones and links.
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using Kind = Subject::Kind;

Simulation village() {
    return Simulation(Model::from_source(R"(
world:
  x: 0..9
  y: 0..4
  topology: torus
zones:
  zone farms size 4:
    rent: number
patches:
  soil: number
pets:
  hens:
links:
  link pecks directed:
    force: number = 3
setup:
  patches:
    soil := px + 10 * py
  farms:
    rent := 100 + zx
  create hens 2:
    set-position(9 * id, 4)
  hens where (id = 0):
    create-link-to(pecks, one-of other hens)
)"));
}

Inspection inspected(const Subject& subject) {
    return village().inspect(subject).value_or(Inspection());
}

std::vector<std::string> relatives_of(const Inspection& inspection) {
    std::vector<std::string> names;
    names.reserve(inspection.related.size());
    for (const auto& [breed, id, subject] : inspection.related) {
        EXPECT_EQ(inspected(subject).agent.id, id);
        names.push_back(breed + ' ' + std::to_string(id));
    }
    return names;
}

auto field(const char* name, double value) {
    return std::pair<std::string, ParamValue>(name, value);
}

TEST(Inspection, OfAPatchHasItsZoneAndItsPets) {
    const Inspection found = inspected({Kind::patch, 0, {8.7, 4.2, 0}});
    EXPECT_THAT(found.agent.fields, ElementsAre(field("px", 9), field("py", 4), field("soil", 49)));
    EXPECT_EQ(found.extent, (std::array{Vec{8.5, 3.5, 0}, Vec{9.5, 4.5, 0}}));
    EXPECT_THAT(relatives_of(found), ElementsAre("farms 5", "hens 1"));
}

TEST(Inspection, OfAZoneAtTheEdgeIsClipped) {
    const Inspection found = inspected({Kind::zone, 0, {9, 1, 0}, "farms"});
    EXPECT_THAT(found.agent.fields, Contains(field("rent", 102)));
    EXPECT_EQ(found.extent, (std::array{Vec{7.5, -0.5, 0}, Vec{9.5, 3.5, 0}}));
}

TEST(Inspection, OfALinkGoesTheShortWay) {
    const Inspection found = inspected({Kind::link, 0});
    EXPECT_THAT(found.agent.fields, ElementsAre(field("force", 3), field("link-length", 1)));
    EXPECT_EQ(found.extent, (std::array{Vec{0, 4, 0}, Vec{-1, 4, 0}}));
    EXPECT_THAT(relatives_of(found), ElementsAre("hens 0", "hens 1"));
}

TEST(Inspection, FindsNothingWhereThereIsNothing) {
    for (const Subject& subject :
         {Subject{Kind::link, 1}, Subject{Kind::pet, 2}, Subject{Kind::patch, 0, {10, 0, 0}},
          Subject{Kind::patch, 0, {std::nan(""), 0, 0}}, Subject{Kind::zone, 0, {}, "barns"}}) {
        EXPECT_FALSE(village().inspect(subject).has_value());
    }
}

}  // namespace
}  // namespace shoal::test
