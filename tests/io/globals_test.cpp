#include "io/globals.hpp"

#include <gmock/gmock.h>

#include "shoal/neighbor_index.hpp"

namespace shoal::io {
namespace {

using testing::HasSubstr;

Globals globals(const std::string& keys) {
    return read_globals(JsonFile({"globals.json", "{\"topology\": {\n" + keys + "\n}}"}));
}

template <class Read>
std::string refusal(Read read) {
    try {
        read();
        return "";
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(Globals, PresetsPlaceAnAgentAsHashDoes) {
    const auto placed = [](const std::string& preset) {
        return globals("x_bounds: [0, 5], y_bounds: [0, 5], wrap_y_mode: 'none', wrapping_preset: '" +
                       preset + "'")
            .topology.place({4, 5, 0})
            .position;
    };
    EXPECT_EQ(placed("torus"), (Vec{4, 0, 0}));
    EXPECT_EQ(placed("reflection"), (Vec{4, 4, 0}));
    EXPECT_EQ(placed("spherical"), (Vec{1.5, 4, 0}));
}

TEST(Globals, EachOfTheSixNamesMeasuresItsOwnWay) {
    const std::vector<Vec> points = {{0, 0, 0}, {-1, 1, 0}, {0, 2, 0}, {-2, -2, 0}, {1.936, 0.5, 0}};
    const std::map<std::string, std::size_t> counts = {{"euclidean_squared", 1}, {"manhattan", 2},
                                                       {"taxicab", 2},           {"euclidean", 3},
                                                       {"chebyshev", 4},         {"conway", 4}};
    for (const auto& [name, count] : counts) {
        EXPECT_EQ(NeighborIndex(globals("distance_function: '" + name + "'").topology, points)
                      .neighbors_of(0, 2)
                      .size(),
                  count)
            << name;
    }
}

TEST(Globals, AnUnboundedAxisNeverWrapsAndAFiniteOneReflects) {
    const Topology topology =
        globals(R"(x_bounds: [0, "Infinity"], wrap_x_mode: "continuous", y_bounds: [0, 9], /* c */ // d)")
            .topology;
    EXPECT_EQ(topology.axes[0].edge, Edge::open);
    EXPECT_EQ(topology.axes[1].edge, Edge::reflect);
    EXPECT_EQ(topology.axes[2].edge, Edge::open);
}

TEST(Globals, AgentsSeeAcrossAPoleButNotAMirror) {
    const auto gap = [](const std::string& preset) {
        return globals("x_bounds: [0, 20], y_bounds: [0, 20], wrapping_preset: '" + preset + "'")
            .topology.distance({2, 19, 0}, {12, 19, 0});
    };
    EXPECT_EQ(gap("spherical"), 1);
    EXPECT_EQ(gap("reflection"), 10);
}

TEST(Globals, AMistakeGetsItsLineColumnAndKey) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"("wrap_x_mode": "continuous" "wrap_y_mode": "none")",
         "2:28: error: a comma is missing here, after a value of `wrap_x_mode`"},
        {R"("wrap_x_mode": "continous")", "2:16: error: this is not a choice for `wrap_x_mode`"},
        {R"("wrap_x_mode": "offset_reflection")", "2:16: error: `wrap_x_mode` cannot be"},
        {R"(wrap_y_mode: "offset_reflection", wrap_z_mode: "offset_reflection")",
         "2:48: error: `wrap_z_mode` cannot be"},
        {R"("x_bounds": [5, 5])", "2:13: error: `x_bounds` must end above"},
        {R"("x_bounds": [0, "ten"])", "2:17: error: an end of `x_bounds`"},
        {R"("search_radius": -1)", "2:18: error: `search_radius` must be"},
        {R"("search_radius": ...)", "2:18: error: expected a value for `search_radius`"},
        {R"(a: 1, a: 2)", "2:7: error: the key `a` appears twice"},
        {"a: " + std::string(300, '['), "nested more than 200 deep"},
    };
    for (const auto& mistake : cases)
        EXPECT_THAT(refusal([&] { globals(mistake.first); }), HasSubstr(mistake.second));
    EXPECT_THAT(globals("search_raduis: 1").warnings.at(0), HasSubstr("did you mean `search_radius`?"));
}

TEST(Globals, AgentsMayBeWrittenAsJavaScript) {
    const auto agents = read_agents(JsonFile(
        {"init.json",
         "[{agent_id: 1, search_radius: 1e7,}, {position: [2], agent_id: 'it\\'s \"\\u00e9\"'},];"}));
    EXPECT_EQ(agents.at(0).id, "1");
    EXPECT_EQ(agents.at(0).search_radius, 1e7);
    EXPECT_EQ(agents.at(1).id, "it's \"é\"");
    EXPECT_EQ(agents.at(1).position, (Vec{2, 0, 0}));
}

TEST(Globals, ABadAgentGetsItsPlaceAndKey) {
    const auto said = [](const std::string& text) {
        return refusal([&] { read_agents(JsonFile({"init.json", text})); });
    };
    EXPECT_THAT(said("[{position: [1, '2']}]"), HasSubstr("init.json:1:17: error: each part of `position`"));
    EXPECT_THAT(said("[{agent_id: 1}, {agent_id: '1'}]"),
                HasSubstr("1:28: error: two agents have the `agent_id`"));
    EXPECT_THAT(said("[{Position: [1]}]"), HasSubstr("write `position`"));
    EXPECT_THAT(said("['a\\"), HasSubstr("never ends"));
}

}  // namespace
}  // namespace shoal::io
