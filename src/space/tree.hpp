// A k-d tree, for searches whose reach is not known in advance. It does not mind clumps or outliers.
#pragma once

#include <vector>

#include "base/threads.hpp"
#include "space/geometry.hpp"

namespace shoal::space {

class Tree {
public:
    void build(const Topology& topology, const Points& points, Threads& threads);

    // The `count` points nearest to `centre`, but for point `skip`: nearest first, and lowest id among
    // equals.
    void nearest(const Vec& centre, std::size_t count, std::int64_t skip, std::vector<Found>& found) const;

    // Searches for the nearest pass over this point from now on.
    void remove(std::uint32_t point);

    // The points whose rank_of() from `centre` is at most `rank`, but for point `skip`, in no set order.
    void within(const Vec& centre, double rank, std::int64_t skip, std::vector<Found>& found) const;

    // Which points take_within() has given out.
    struct Taken {
        std::vector<bool> points;
        std::vector<std::uint32_t> left_in_node;

        void take(std::size_t point, std::size_t leaf) {
            points[point] = true;
            for (std::size_t node = leaf; node > 0; node /= 2) --left_in_node[node];
        }
    };
    [[nodiscard]] Taken nothing_taken() const;

    // As within(), but it appends only points that it has not given out before.
    void take_within(const Vec& centre, double rank, Taken& taken, std::vector<std::int32_t>& indices) const;

    // The points in an order that keeps neighbours together.
    [[nodiscard]] const std::vector<std::int32_t>& order() const { return indices_; }

    static constexpr std::size_t leaf_size = 24;

private:
    friend class PairWalk;
    friend class TreeSearch;

    struct Entry {
        Vec position;
        std::int64_t index;
    };

    // Node n has children 2n and 2n + 1, and the root is 1. Points are halved at each level.
    struct Node {
        Vec low;
        Vec high;
        double split;
        std::uint32_t begin;
        std::uint32_t end;
        int axis;
        bool is_pile;  // its points coincide, so they are halved by id

        // Along each axis, from a point to the nearest part of the node. An axis with no seam has an infinite
        // period.
        [[nodiscard, gnu::always_inline]] Vec gaps_to(const Vec& point, const Vec& periods) const {
            Vec gaps{};
            for (int a = 0; a < 3; ++a) {
                const double below = low[a] - point[a];
                const double above = point[a] - high[a];
                const double round_the_seam = periods[a] + std::min(below, above);
                gaps[a] = std::max(std::min(std::max(below, above), round_the_seam), 0.0);
            }
            return gaps;
        }
    };

    void split(std::size_t node, const Points& points);
    void build_below(std::size_t node, const Points& points);

    Topology topology_;
    std::size_t first_leaf_ = 1;
    std::vector<Node> nodes_;
    std::vector<Entry> entries_;
    std::array<std::vector<double>, 3> coordinates_;
    std::vector<std::int64_t> ids_;
    std::vector<std::int32_t> indices_;
    std::size_t point_count_ = 0;  // with the dead, which it does not hold

    // These are made by the first remove().
    Taken removed_;
    std::vector<std::uint32_t> leaf_of_;
};

}  // namespace shoal::space
