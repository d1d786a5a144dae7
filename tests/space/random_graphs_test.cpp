#include "space/random_graphs.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

namespace shoal::test::random_graphs {
namespace {

using space::first_of;
using space::NodePair;
using space::pair_of;
using space::PairSpace;
using space::ring_pairs;
using space::second_of;

void never_stop() {}

const std::vector<PairSpace> small_spaces = {
    {.nodes = 5},
    {.nodes = 4, .is_directed = true},
    {.nodes = 7, .is_bipartite = true, .first_kind = 2},
    {.nodes = 7, .is_directed = true, .is_bipartite = true, .first_kind = 5},
};

bool is_a_key(const PairSpace& space, NodePair pair) {
    const std::uint64_t from = first_of(pair);
    const std::uint64_t to = second_of(pair);
    if (from >= space.nodes || to >= space.nodes) return false;
    if (space.is_bipartite) return from < space.first_kind && to >= space.first_kind;
    return space.is_directed ? from != to : from < to;
}

std::vector<NodePair> keys_of(const PairSpace& space) {
    std::vector<NodePair> keys;
    for (std::uint64_t from = 0; from < space.nodes; ++from) {
        for (std::uint64_t to = 0; to < space.nodes; ++to) {
            if (is_a_key(space, pair_of(from, to))) keys.push_back(pair_of(from, to));
        }
    }
    return keys;
}

void expect_a_simple_graph(const PairSpace& space, std::span<const NodePair> pairs, std::size_t count) {
    std::set<NodePair> keys;
    for (const NodePair pair : pairs) keys.insert(space.key_of(first_of(pair), second_of(pair)));
    EXPECT_EQ(pairs.size(), count);
    EXPECT_EQ(keys.size(), count);
    EXPECT_TRUE(std::ranges::all_of(keys, [&](NodePair key) { return is_a_key(space, key); }));
}

// Pearson's test, five standard deviations wide. The keys are fixed, so it cannot fail now and then.
template <class Outcome>
void expect_equally_likely(const std::map<Outcome, int>& tally, std::size_t outcomes) {
    ASSERT_EQ(tally.size(), outcomes);
    double trials = 0;
    for (const auto& [outcome, times] : tally) trials += times;
    const double expected = trials / outcomes;
    double chi_squared = 0;
    for (const auto& [outcome, times] : tally)
        chi_squared += (times - expected) * (times - expected) / expected;
    const double freedom = outcomes - 1;
    EXPECT_LT(chi_squared, freedom + 5 * std::sqrt(2 * freedom));
}

std::size_t ways_to_choose(std::size_t count, std::size_t among) {
    return count == 0 ? 1 : ways_to_choose(count - 1, among - 1) * among / count;
}

TEST(UniformPairs, AreFreeAndAscendingAtEveryDensity) {
    Threads threads(1);
    for (const PairSpace& space : small_spaces) {
        const std::vector<NodePair> keys = keys_of(space);
        ASSERT_EQ(space.size(), keys.size());
        const std::vector taken{keys.front(), keys[4], keys.back()};
        for (std::size_t count = 0; count + taken.size() <= keys.size(); ++count) {
            const auto pairs = uniform_pairs(space, count, taken, count, threads, never_stop);
            expect_a_simple_graph(space, pairs, count);
            EXPECT_TRUE(std::ranges::is_sorted(pairs));
            EXPECT_EQ(std::ranges::find_first_of(pairs, taken), pairs.end());
        }
    }
}

TEST(UniformPairs, MakeEveryGraphAsLikelyAsTheNext) {
    Threads threads(1);
    for (const PairSpace& space : small_spaces) {
        const std::vector taken{keys_of(space)[3]};
        const std::size_t free = space.size() - 1;
        // Sparse graphs are drawn, and dense ones selected.
        for (const std::size_t count : {std::size_t{1}, std::size_t{3}, free - 2}) {
            const std::size_t graphs = ways_to_choose(count, free);
            std::map<std::vector<NodePair>, int> tally;
            for (std::uint64_t key = 0; key < 60 * graphs; ++key) {
                const auto pairs = uniform_pairs(space, count, taken, key, threads, never_stop);
                ++tally[{pairs.begin(), pairs.end()}];
            }
            expect_equally_likely(tally, graphs);
        }
    }
}

TEST(UniformPairs, AreTheSameOnAnyThreadsAndEvenInLargeGraphs) {
    constexpr std::size_t count = 70000;
    constexpr std::uint64_t bands = 10;
    Threads one(1);
    Threads several(3);
    for (const std::uint64_t nodes : {400U, 5000U, 3000000U, 2000000000U}) {
        SCOPED_TRACE(nodes);
        const PairSpace space{.nodes = nodes, .is_directed = true};
        const auto pairs = uniform_pairs(space, count, {}, nodes, one, never_stop);
        expect_a_simple_graph(space, pairs, count);
        EXPECT_TRUE(std::ranges::is_sorted(pairs));

        std::map<NodePair, int> tally;
        for (const NodePair pair : pairs) {
            ++tally[pair_of(first_of(pair) * bands / nodes, second_of(pair) * bands / nodes)];
        }
        expect_equally_likely(tally, bands * bands);

        const TaskSizeLimit small_tasks(1000);
        EXPECT_TRUE(uniform_pairs(space, count, {}, nodes, several, never_stop) == pairs);
    }
}

TEST(RingPairs, AreDistinctHoweverCrowded) {
    for (std::uint64_t nodes = 1; nodes <= 9; ++nodes) {
        for (std::uint64_t reach = 0; reach <= nodes; ++reach) {
            for (std::uint64_t key = 0; key < 30; ++key) {
                const PairSpace space{.nodes = nodes, .is_directed = key % 2 == 0};
                const auto pairs = ring_pairs(space, reach, 0.5 * (key % 3), key, never_stop);
                expect_a_simple_graph(space, pairs, std::min(nodes * reach, space.size()));
            }
        }
    }
}

TEST(RingPairs, RewireTheirShareOfEdges) {
    constexpr std::uint64_t nodes = 4000;
    constexpr std::uint64_t reach = 3;
    for (const double chance : {0.0, 0.1, 0.7}) {
        std::map<std::uint32_t, int> made;
        double far = 0;
        for (const NodePair pair : ring_pairs({.nodes = nodes}, reach, chance, 1, never_stop)) {
            ++made[first_of(pair)];
            far += (second_of(pair) + nodes - first_of(pair)) % nodes > reach ? 1 : 0;
        }
        const double edges = nodes * reach;
        EXPECT_NEAR(far, chance * edges, 5 * std::sqrt(edges * chance * (1 - chance)));
        EXPECT_TRUE(std::ranges::all_of(made, [](const auto& each) { return each.second == reach; }));
    }
}

TEST(RingPairs, LeadARewiredEdgeToAnyStranger) {
    constexpr std::uint64_t nodes = 12;
    std::map<std::uint32_t, int> tally;
    for (std::uint64_t key = 0; key < 3000; ++key) {
        ++tally[second_of(ring_pairs({.nodes = nodes}, 2, 1, key, never_stop).front())];
    }
    // The first edge is rewired first, while node 0 still has its four neighbours.
    expect_equally_likely(tally, nodes - 5);
}

TEST(PreferentialPairs, JoinEachNodeToEarlierOnes) {
    for (const std::uint64_t nodes : {1, 2, 5, 200}) {
        for (const std::uint64_t each : {0, 1, 4, 7}) {
            const auto pairs = space::preferential_pairs(nodes, each, nodes + each, never_stop);
            expect_a_simple_graph({.nodes = nodes}, pairs, pairs.size());
            std::vector<std::uint64_t> made(nodes);
            for (const NodePair pair : pairs) {
                EXPECT_GT(first_of(pair), second_of(pair));
                ++made.at(first_of(pair));
            }
            for (std::uint64_t node = 0; node < nodes; ++node) EXPECT_EQ(made[node], std::min(node, each));
        }
    }
}

TEST(PreferentialPairs, ChooseInProportionToDegree) {
    // Node 2 makes a path of three, whose middle has half of the four ends that node 3 draws from.
    constexpr int trials = 8000;
    int to_the_middle = 0;
    int to_the_newest = 0;
    for (std::uint64_t key = 0; key < trials; ++key) {
        const auto pairs = space::preferential_pairs(4, 1, key, never_stop);
        to_the_middle += second_of(pairs[2]) == second_of(pairs[1]) ? 1 : 0;
        to_the_newest += second_of(pairs[2]) == 2 ? 1 : 0;
    }
    EXPECT_NEAR(to_the_middle, trials / 2.0, 200);
    EXPECT_NEAR(to_the_newest, trials / 4.0, 200);
}

}  // namespace
}  // namespace shoal::test::random_graphs
