#include "shoal/school.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/models.hpp"

namespace shoal {
namespace {

using nlohmann::json;

struct Bird {
    std::vector<double> pos;
    std::optional<std::vector<double>> vel;
};

void expect_near(const Vec& got, const Vec& wanted) {
    for (int a = 0; a < 3; ++a) EXPECT_NEAR(got[a], wanted[a], 1e-12);
}

Vec vec_of(const json& pair) {
    return pair.is_null() ? Vec{} : Vec{pair[0], pair[1], 0};
}

void expect_match(const Steering& got, const json& wanted) {
    expect_near(got.steer, vec_of(wanted["steer"]));
    expect_near(got.sep, vec_of(wanted["sep"]));
    expect_near(got.ali, vec_of(wanted["ali"]));
    expect_near(got.coh, vec_of(wanted["coh"]));
    EXPECT_EQ(got.n, wanted["n"]);
    EXPECT_EQ(got.near, wanted["near"]);
}

SchoolOptions options_of(const json& given) {
    SchoolOptions options;
    options.perceive = given.value("perceive", options.perceive);
    options.sep = given.value("sep", options.sep);
    options.ali = given.value("ali", options.ali);
    options.coh = given.value("coh", options.coh);
    if (given.contains("k")) options.k = given["k"];
    if (given.contains("sepRadius")) options.sep_radius = given["sepRadius"];
    return options;
}

TEST(School, BothFormsMatchTheRecordedCases) {
    std::istringstream lines(test::project_file("tests/conformance/school.jsonl"));
    int cases = 0;
    for (std::string line; std::getline(lines, line); ++cases) {
        SCOPED_TRACE(cases + 1);
        const json given = json::parse(line);
        const Topology topology = given["torus"].is_null() ? Topology() : Topology::torus({1, 1, 0});
        std::vector<Bird> birds;
        std::vector<Vec> positions;
        std::vector<Vec> velocities;
        for (std::size_t n = 0; n < given["positions"].size(); ++n) {
            const json velocity = given["velocities"].is_null() ? json() : given["velocities"][n];
            birds.push_back({given["positions"][n]});
            if (!velocity.is_null()) birds.back().vel = velocity.get<std::vector<double>>();
            positions.push_back(vec_of(given["positions"][n]));
            velocities.push_back(vec_of(velocity));
        }
        const SchoolOptions options = options_of(given["options"]);
        const std::vector<Steering> all = school_all(positions, velocities, options, topology);
        for (std::size_t n = 0; n < birds.size(); ++n) {
            expect_match(
                school(birds[n], birds, options, [&](Vec a, Vec b) { return topology.offset(b, a); }),
                given["expected"][n]);
            expect_match(all[n], given["expected"][n]);
        }
    }
    EXPECT_GT(cases, 20);
}

struct Point {
    float x, y;
};
struct Plant {
    Point pos;
};

TEST(School, SelfIsKnownByIdentityAndTheRadiusIsStrict) {
    const std::vector<Plant> plants = {{{0, 0}}, {{0, 0}}, {{0.5, 0}}};
    EXPECT_EQ(school(plants[0], plants, {.perceive = 0.5}).n, 1);
    EXPECT_EQ(school(Plant{{0, 0}}, plants, {.perceive = 0.6}).n, 3);
    EXPECT_EQ(school_all(std::vector<Vec>{{0, 0, 0}, {0.5, 0, 0}}, {}, {.perceive = 0.5})[0].n, 0);
}

TEST(School, FleeWeighsTheNearerMoreAndForageTakesTheNearest) {
    const std::vector<Plant> others = {{{-4, 0}}, {{0, 3}}};
    expect_near(flee(Plant{}, others), {0.6, -0.8, 0});
    expect_near(forage(Plant{}, others), {0, 1, 0});
    expect_near(forage(Plant{}, std::vector<Plant>()), {});
}

std::vector<Vec> vectors_of(Simulation& simulation, const std::string& prefix) {
    std::vector<Vec> vectors(simulation.field("fish", "id").size());
    for (int a = 0; a < 3; ++a) {
        const std::vector<double> column = simulation.field("fish", prefix + "xyz"[a]);
        for (std::size_t n = 0; n < column.size(); ++n) vectors[n][a] = column[n];
    }
    return vectors;
}

TEST(School, ThePetsVerbMatchesTheCppOne) {
    Simulation simulation(Model::from_source(R"(
world:
  size: 20, 20, 20
  topology: torus
pets:
  fish:
    velocity: vector
    by-reach: vector
    by-count: vector
setup:
  create fish 500:
    set-random-position
    velocity := random-direction * random(3)
step together:
  fish:
    by-reach := school(fish in-radius 3, 1.4, 1.5, 0.7, 2)
    by-count := school(7 nearest fish, 1.4, 1.5, 0.7, 2)
)"));
    simulation.step();
    for (const std::optional<std::size_t> k : {std::optional<std::size_t>(), std::optional<std::size_t>(7)}) {
        const auto wanted = school_all(vectors_of(simulation, ""), vectors_of(simulation, "velocity."),
                                       {3, k, 1.4, 1.5, 0.7, 2}, Topology::torus({20, 20, 20}));
        const std::vector<Vec> got = vectors_of(simulation, k ? "by-count." : "by-reach.");
        for (std::size_t n = 0; n < got.size(); ++n) expect_near(got[n], wanted[n].steer);
    }
}

}  // namespace
}  // namespace shoal
