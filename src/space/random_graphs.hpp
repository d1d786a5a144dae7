// The classic random graphs, on nodes that are numbered from 0. Each depends only on its key.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/scratch.hpp"
#include "base/threads.hpp"

namespace shoal::space {

// Two nodes in one word, so that pairs sort as words do.
using NodePair = std::uint64_t;

constexpr NodePair pair_of(std::uint64_t from, std::uint64_t to) {
    return from << 32 | to;
}
constexpr std::uint32_t first_of(NodePair pair) {
    return pair >> 32;
}
constexpr std::uint32_t second_of(NodePair pair) {
    return static_cast<std::uint32_t>(pair);
}

// The pairs that may be joined.
struct PairSpace {
    std::uint64_t nodes = 0;
    bool is_directed = false;
    bool is_bipartite = false;
    std::uint64_t first_kind = 0;  // if so, the nodes below this are joined only to the others

    [[nodiscard]] std::uint64_t size() const;

    // An undirected pair is known by its lower node first.
    [[nodiscard]] NodePair key_of(std::uint64_t from, std::uint64_t to) const {
        return is_directed || from < to ? pair_of(from, to) : pair_of(to, from);
    }
};

// It is called now and then, and may throw.
using Poll = std::function<void()>;

// A uniform choice of that many keys, in ascending order. `taken` is in ascending order too, and none of its
// keys is chosen. There must be enough others.
Scratch<NodePair> uniform_pairs(const PairSpace& space, std::size_t count, std::span<const NodePair> taken,
                                std::uint64_t key, Threads& threads, const Poll& poll);

// Watts and Strogatz (1998): each node is joined to the next `reach`, and each edge may then be led to
// another.
Scratch<NodePair> ring_pairs(const PairSpace& space, std::uint64_t reach, double chance, std::uint64_t key,
                             const Poll& poll);

// Barabási and Albert (1999): each node joins `each` earlier ones, in proportion to their degrees.
Scratch<NodePair> preferential_pairs(std::uint64_t nodes, std::uint64_t each, std::uint64_t key,
                                     const Poll& poll);

}  // namespace shoal::space
