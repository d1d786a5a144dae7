#include "space/tree.hpp"

namespace shoal::space {

void Tree::build(const Topology& topology, const Points& points, Threads& threads) {
    topology_ = topology;
    point_count_ = points.size;
    removed_ = {};
    const std::size_t size = points.population();
    first_leaf_ = 1;
    while (first_leaf_ * leaf_size < size) first_leaf_ *= 2;
    nodes_.resize(2 * first_leaf_);
    entries_.resize(points.size);
    ids_.resize(size);
    indices_.resize(size);
    for (std::vector<double>& along : coordinates_) along.resize(size + leaf_size);

    const std::size_t grain = std::max<std::size_t>(task_size(16384), 2 * leaf_size);
    threads.for_ranges(points.size, grain, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            entries_[i] = {topology.fold(points.at(i)), static_cast<std::int64_t>(i)};
        }
    });
    if (points.deaths > 0)
        std::erase_if(entries_, [&](const Entry& entry) { return points.is_dead(entry.index); });

    nodes_[1].begin = 0;
    nodes_[1].end = static_cast<std::uint32_t>(size);

    std::size_t level = 1;
    for (; size / level > grain; level *= 2) {
        threads.parallel_for(level, [&](std::size_t i, int) { split(level + i, points); });
    }
    threads.parallel_for(level, [&](std::size_t i, int) { build_below(level + i, points); });
}

void Tree::remove(std::uint32_t point) {
    if (removed_.points.empty()) {
        removed_ = nothing_taken();
        leaf_of_.resize(point_count_);
        for (std::size_t leaf = first_leaf_; leaf < nodes_.size(); ++leaf) {
            for (std::size_t i = nodes_[leaf].begin; i < nodes_[leaf].end; ++i) leaf_of_[indices_[i]] = leaf;
        }
    }
    removed_.take(point, leaf_of_[point]);
}

void Tree::split(std::size_t node, const Points& points) {
    Node& made = nodes_[node];
    Vec low{infinity, infinity, infinity};
    Vec high{-infinity, -infinity, -infinity};
    for (std::size_t i = made.begin; i < made.end; ++i) {
        for (int a = 0; a < 3; ++a) {
            low[a] = std::min(low[a], entries_[i].position[a]);
            high[a] = std::max(high[a], entries_[i].position[a]);
        }
    }
    made.low = low;
    made.high = high;
    if (node >= first_leaf_) return;

    int axis = 0;
    for (int a = 1; a < 3; ++a) {
        if (high[a] - low[a] > high[axis] - low[axis]) axis = a;
    }
    const std::uint32_t middle = made.begin + (made.end - made.begin) / 2;
    const auto halve_by = [&](auto key) {
        const auto entry = entries_.begin();
        std::nth_element(entry + made.begin, entry + middle, entry + made.end,
                         [&](const Entry& a, const Entry& b) { return key(a) < key(b); });
    };
    made.is_pile = low == high;
    if (made.is_pile) {
        halve_by([&](const Entry& entry) { return points.id(entry.index); });
    } else {
        halve_by([axis](const Entry& entry) { return entry.position[axis]; });
    }
    made.axis = axis;
    made.split = entries_[middle].position[axis];
    nodes_[2 * node] = {.begin = made.begin, .end = middle};
    nodes_[2 * node + 1] = {.begin = middle, .end = made.end};
}

void Tree::build_below(std::size_t node, const Points& points) {
    split(node, points);
    if (node < first_leaf_) {
        build_below(2 * node, points);
        build_below(2 * node + 1, points);
        return;
    }
    for (std::size_t i = nodes_[node].begin; i < nodes_[node].end; ++i) {
        for (int a = 0; a < 3; ++a) coordinates_[a][i] = entries_[i].position[a];
        ids_[i] = points.id(entries_[i].index);
        indices_[i] = static_cast<std::int32_t>(entries_[i].index);
    }
}

}  // namespace shoal::space
