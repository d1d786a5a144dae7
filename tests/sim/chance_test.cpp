// The back ends share their draws, picks and shuffles, so their agreement cannot show these to be fair.
#include <fmt/format.h>

#include <numeric>

#include "support/models.hpp"

namespace shoal::test {
namespace {

// Pearson's statistic for counts that should be equal, in standard deviations from what chance gives.
double unevenness(const std::vector<double>& counts) {
    const auto classes = static_cast<double>(counts.size());
    const double expected = std::accumulate(counts.begin(), counts.end(), 0.0) / classes;
    double statistic = 0;
    for (const double count : counts) statistic += (count - expected) * (count - expected) / expected;
    return std::abs(statistic - (classes - 1)) / std::sqrt(2 * (classes - 1));
}

// The step must add to the `hits` of the ants that are `wanted`, and of no others.
void expect_even_hits(const std::string& step, const std::string& wanted = "true") {
    SCOPED_TRACE(step);
    Simulation simulation(Model::from_source(R"(
pets:
  ants:
    hits: number
    kind: number
    wanted: boolean
setup:
  create ants 400:
    set-random-position
    kind := id % 4
    wanted := )" + wanted + "\nstep:\n" + step));
    run_to(simulation, 3);
    const std::vector<double> hits = simulation.field("ants", "hits");
    const std::vector<double> is_wanted = simulation.field("ants", "wanted");
    std::vector<double> counts;
    for (std::size_t n = 0; n < hits.size(); ++n) {
        if (is_wanted[n] != 0) counts.push_back(hits[n]);
        EXPECT_EQ(hits[n] > 0, is_wanted[n] != 0) << "ant " << n;
    }
    EXPECT_LT(unevenness(counts), 4);
}

TEST(Chance, EveryKindOfPickIsEven) {
    expect_even_hits("  repeat 9000:\n    1 random ants:\n      hits += 1\n");
    expect_even_hits("  repeat 3000:\n    3 random ants:\n      hits += 1\n");
    expect_even_hits("  repeat 3000:\n    1 random ants where (id < 9):\n      hits += 1\n", "id < 9");
    expect_even_hits("  repeat 3000:\n    1 random ants where (kind = 1):\n      hits += 1\n", "kind = 1");
    expect_even_hits("  let few = ants where wanted\n  repeat 3000:\n    1 random few:\n      hits += 1\n",
                     "id % 3 = 0");
}

TEST(Chance, APickIsEvenAmongThoseThatOutliveOthers) {
    expect_even_hits(R"(
  repeat 9000:
    where random(200) = 0:
      kill(one-of ants where (id % 2 = 1))
    1 random ants where (id % 2 = 0):
      hits += 1
)",
                     "id % 2 = 0");
}

// The patches of the best level lie scattered among worse ones, so that ties come both before and after.
void expect_even_ties(const std::string& set, const std::string& best) {
    SCOPED_TRACE(set + " with " + best);
    constexpr const char* source = R"(
world:
  x: -1..1
  y: -1..1
patches:
  hits: number
  level: number
pets:
  ants:
    age: number
setup:
  patches:
    level := if (px = py or py = 0) then 1 else {}
  create ants 20000
step:
  ants:
    let winner = max-one-of {} report (level)
    winner.hits += 1
)";
    Simulation simulation(Model::from_source(fmt::format(source, best, set)));
    run_to(simulation, 4);
    std::vector<double> hits = simulation.field("patches", "hits");
    EXPECT_EQ(std::erase(hits, 0), 5U);
    EXPECT_LT(unevenness(hits), 4);
}

TEST(Chance, EachOfTheBestWinsATieAsOften) {
    for (const char* set : {"neighbors8", "patches in-square 1", "patches in-radius 1.5"}) {
        expect_even_ties(set, "2");
        expect_even_ties(set, "1 / 0");
    }
}

// Each patch stands for a pair of digits, and counts how often two draws give that pair.
TEST(Chance, DrawsThatDifferInOneStepOfTheirPathAreIndependent) {
    const auto unevenness_of = [](const std::string& step) {
        Simulation simulation(Model::from_source(R"(
world:
  x: 0..15
  y: 0..15
patches:
  hits: number
memory:
  last: number
pets:
  ants:
    digit: number
defs:
  draw: number:
    random(16)
setup:
  create ants 20000
step:
)" + step));
        run_to(simulation, 4);
        return unevenness(simulation.field("patches", "hits"));
    };
    const std::string count_pair = "    patch-at(first, second).hits += 1\n";
    EXPECT_LT(unevenness_of("  ants:\n    let first = draw\n    let second = draw\n" + count_pair), 4);
    EXPECT_LT(
        unevenness_of("  repeat 20000:\n    let first = last\n    let second = draw\n    last := second\n" +
                      count_pair),
        4);
    EXPECT_LT(unevenness_of("  ants where (tick = 0):\n    digit := draw\n  ants:\n    let first = digit\n   "
                            " let second = draw\n    digit := second\n" +
                            count_pair),
              4);
}

// So many turns are dealt to piles, which are shuffled side by side.
TEST(Chance, AHugeShuffleIsEvenAndTheSameOnAnyThreads) {
    constexpr std::size_t population = 150'000;
    constexpr std::size_t bands = 20;
    const Model model = Model::from_source(R"(
memory:
  turns: number
pets:
  ants:
    place: number
setup:
  create ants 150000
step:
  ants:
    place := turns
    turns += 1
)");
    Simulation simulation(model, {.threads = 3});
    simulation.step();
    EXPECT_EQ(simulation.digest(), digest_at(1, model, {.threads = 1}));

    const std::vector<double> places = simulation.field("ants", "place");
    std::vector<double> by_id_and_place(bands * bands);
    std::vector<double> by_places_of_successive_ids(bands * bands);
    const auto band_of = [&](auto n) { return static_cast<std::size_t>(n) * bands / population; };
    for (std::size_t id = 1; id < population; ++id) {
        ++by_id_and_place[band_of(id) * bands + band_of(places[id])];
        ++by_places_of_successive_ids[band_of(places[id - 1]) * bands + band_of(places[id])];
    }
    EXPECT_LT(unevenness(by_id_and_place), 4);
    EXPECT_LT(unevenness(by_places_of_successive_ids), 4);
}

}  // namespace
}  // namespace shoal::test
