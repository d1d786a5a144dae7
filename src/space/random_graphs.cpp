#include "space/random_graphs.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "base/mix.hpp"
#include "base/partition.hpp"

namespace shoal::space {
namespace {

NodePair random_pair(const PairSpace& space, std::uint64_t key, std::uint64_t n) {
    const std::uint64_t first_bits = mix(key, 2 * n);
    const std::uint64_t second_bits = mix(key, 2 * n + 1);
    if (space.is_bipartite) {
        return pair_of(below(first_bits, space.first_kind),
                       space.first_kind + below(second_bits, space.nodes - space.first_kind));
    }
    const std::uint64_t from = below(first_bits, space.nodes);
    const std::uint64_t to = below(second_bits, space.nodes - 1);
    return space.key_of(from, to + (to >= from ? 1 : 0));
}

// The pairs of a pile have few first nodes, and few pairs share one. So two counting passes nearly sort them.
void sort_pile_of_pairs(std::span<NodePair> pile, int node_bits, int first_bits) {
    constexpr int digit_bits = 11;
    constexpr std::size_t digits = std::size_t{1} << digit_bits;
    if (pile.size() < digits / 4 || first_bits > 2 * digit_bits) return std::sort(pile.begin(), pile.end());
    const int second_bits = std::min(2 * digit_bits - first_bits, node_bits);
    const auto prefix = [&](NodePair pair) {
        return std::uint64_t{first_of(pair)} << second_bits | second_of(pair) >> (node_bits - second_bits);
    };
    Scratch<NodePair> spare(pile.size());
    const auto pass = [&](std::span<const NodePair> from, std::span<NodePair> to, int shift) {
        const std::uint64_t mask =
            ((std::uint64_t{1} << (first_bits + second_bits)) - 1) >> shift & (digits - 1);
        std::array<std::uint32_t, digits> next{};
        for (const NodePair pair : from) ++next[prefix(pair) >> shift & mask];
        std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
        for (const NodePair pair : from) to[next[prefix(pair) >> shift & mask]++] = pair;
    };
    pass(pile, spare, 0);
    pass(spare, pile, digit_bits);
    for (auto pair = pile.begin() + 1; pair != pile.end(); ++pair) {
        if (*pair < pair[-1]) std::rotate(std::upper_bound(pile.begin(), pair, *pair), pair, pair + 1);
    }
}

Scratch<NodePair> sorted_draws(const PairSpace& space, std::size_t count, std::uint64_t key,
                               Threads& threads) {
    constexpr std::size_t pairs_per_pile = 16384;
    const int node_bits = static_cast<int>(std::bit_width(space.nodes));
    const int shift = static_cast<int>(std::bit_width(space.nodes / (count / pairs_per_pile + 1)));
    Scratch<NodePair> pairs(count);
    const std::vector<std::size_t> starts = deal(
        threads, count, (space.nodes >> shift) + 1,
        [&](std::size_t n) { return std::uint64_t{first_of(random_pair(space, key, n))} >> shift; },
        [&](std::size_t n, std::size_t rank) { pairs[rank] = random_pair(space, key, n); });
    threads.parallel_for(starts.size() - 1, [&](std::size_t pile, int) {
        sort_pile_of_pairs(std::span(pairs).subspan(starts[pile], starts[pile + 1] - starts[pile]), node_bits,
                           shift);
    });
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

// From the back, so that it needs no second copy.
void merge_into(Scratch<NodePair>& pairs, std::span<const NodePair> more) {
    const auto old_size = std::ssize(pairs);
    pairs.resize(pairs.size() + more.size());
    auto unmoved = pairs.begin() + old_size;
    auto filled = pairs.end();
    for (const NodePair pair : more | std::views::reverse) {
        const auto later = std::upper_bound(pairs.begin(), unmoved, pair);
        filled = std::move_backward(later, unmoved, filled);
        *--filled = pair;
        unmoved = later;
    }
}

// Where most pairs are wanted, draws would mostly repeat. So each free pair is kept with the chance that is
// left (Knuth's Algorithm S).
Scratch<NodePair> select_pairs(const PairSpace& space, std::size_t count, std::span<const NodePair> taken,
                               std::uint64_t key, const Poll& poll) {
    Scratch<NodePair> pairs;
    pairs.reserve(count);
    std::uint64_t left = space.size() - taken.size();
    auto next_taken = taken.begin();
    for (std::uint64_t from = 0; pairs.size() < count; ++from) {
        poll();
        const std::uint64_t first = space.is_bipartite ? space.first_kind : space.is_directed ? 0 : from;
        for (std::uint64_t to = first; to < space.nodes; ++to) {
            if (to == from) continue;
            if (next_taken != taken.end() && *next_taken == pair_of(from, to)) {
                ++next_taken;
                continue;
            }
            if (below(mix(key, left), left) < count - pairs.size()) pairs.push_back(pair_of(from, to));
            --left;
        }
    }
    return pairs;
}

// The edges of a ring that is being rewired.
class Ring {
public:
    Ring(const PairSpace& space, std::uint64_t reach) : space_(space), reach_(reach), degrees_(space.nodes) {
        pairs.reserve(space.nodes * reach);
        for (std::uint64_t from = 0; from < space.nodes; ++from) {
            for (std::uint64_t step = 1; step <= reach; ++step) {
                pairs.push_back(pair_of(from, (from + step) % space.nodes));
                count(pairs.back(), 1);
            }
        }
    }

    void rewire(std::size_t edge, std::uint64_t key) {
        const std::uint64_t from = first_of(pairs[edge]);
        if (std::cmp_greater_equal(degrees_[from], space_.nodes - 1)) return;
        std::uint64_t to = from;
        for (std::uint64_t attempt = 0; to == from || has(from, to); ++attempt)
            to = below(mix(key, attempt), space_.nodes);
        count(pairs[edge], -1);
        pairs[edge] = pair_of(from, to);
        count(pairs[edge], 1);
        rewired_.insert(space_.key_of(from, to));
    }

    Scratch<NodePair> pairs;

private:
    void count(NodePair pair, int change) {
        degrees_[first_of(pair)] += change;
        if (!space_.is_directed) degrees_[second_of(pair)] += change;
    }

    [[nodiscard]] bool is_as_at_first(std::uint64_t from, std::uint64_t to) const {
        const std::uint64_t step = (to + space_.nodes - from) % space_.nodes;
        return step <= reach_ && pairs[from * reach_ + step - 1] == pair_of(from, to);
    }

    [[nodiscard]] bool has(std::uint64_t from, std::uint64_t to) const {
        return is_as_at_first(from, to) || (!space_.is_directed && is_as_at_first(to, from)) ||
               rewired_.contains(space_.key_of(from, to));
    }

    const PairSpace& space_;
    std::uint64_t reach_;
    std::vector<std::int64_t> degrees_;
    std::unordered_set<NodePair> rewired_;
};

}  // namespace

std::uint64_t PairSpace::size() const {
    if (is_bipartite) return first_kind * (nodes - first_kind);
    return nodes * (nodes - 1) / (is_directed ? 1 : 2);
}

// Each round draws as many as are still wanted. No pair is favoured, so every choice is as likely as the
// next.
Scratch<NodePair> uniform_pairs(const PairSpace& space, std::size_t count, std::span<const NodePair> taken,
                                std::uint64_t key, Threads& threads, const Poll& poll) {
    if (2 * (count + taken.size()) > space.size()) return select_pairs(space, count, taken, key, poll);
    Scratch<NodePair> pairs;
    for (std::uint64_t round = 0; pairs.size() < count; ++round) {
        poll();
        Scratch<NodePair> more = sorted_draws(space, count - pairs.size(), mix(key, round), threads);
        std::erase_if(more, [&](NodePair pair) {
            return std::ranges::binary_search(taken, pair) || std::ranges::binary_search(pairs, pair);
        });
        if (pairs.empty()) {
            pairs = std::move(more);
            continue;
        }
        merge_into(pairs, more);
    }
    return pairs;
}

Scratch<NodePair> ring_pairs(const PairSpace& space, std::uint64_t reach, double chance, std::uint64_t key,
                             const Poll& poll) {
    // A ring that reaches all the way round joins every pair, and has nowhere to lead an edge.
    if (space.nodes * reach >= space.size()) return select_pairs(space, space.size(), {}, key, poll);
    Ring ring(space, reach);
    for (std::size_t edge = 0; edge < ring.pairs.size(); ++edge) {
        if (fraction_of(mix(key, 2 * edge)) >= chance) continue;
        poll();
        ring.rewire(edge, mix(key, 2 * edge + 1));
    }
    return std::move(ring.pairs);
}

// To draw an end of a random edge is to draw a node in proportion to its degree.
Scratch<NodePair> preferential_pairs(std::uint64_t nodes, std::uint64_t each, std::uint64_t key,
                                     const Poll& poll) {
    Scratch<NodePair> pairs;
    std::vector<std::uint32_t> last_joined_by(nodes);
    std::uint64_t draws = 0;
    for (std::uint64_t node = 1; node < nodes; ++node) {
        poll();
        if (node <= each) {
            for (std::uint64_t earlier = 0; earlier < node; ++earlier)
                pairs.push_back(pair_of(node, earlier));
            continue;
        }
        for (const std::size_t edges = pairs.size(); pairs.size() < edges + each;) {
            const std::uint64_t end = below(mix(key, draws++), 2 * edges);
            const std::uint32_t target = end % 2 == 0 ? first_of(pairs[end / 2]) : second_of(pairs[end / 2]);
            if (std::exchange(last_joined_by[target], node) != node) pairs.push_back(pair_of(node, target));
        }
    }
    return pairs;
}

}  // namespace shoal::space
