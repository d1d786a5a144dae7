#include "space/clusters.hpp"

#include "space/tree.hpp"

namespace shoal::space {

std::vector<std::int32_t> label_clusters(const Topology& topology, std::span<const Vec> positions,
                                         double radius) {
    const PointColumns columns(positions, topology.dimensions);
    Threads one_thread(1);
    Tree tree;
    tree.build(topology, columns.points(), one_thread);

    // A flood fill. Each point is taken from the tree when it is reached, so a dense flock stays cheap.
    Tree::Taken taken = tree.nothing_taken();
    std::vector<std::int32_t> labels(positions.size());
    std::int32_t clusters = 0;
    std::vector<std::int32_t> frontier;
    for (std::size_t seed = 0; seed < positions.size(); ++seed) {
        if (taken.points[seed]) continue;
        frontier.push_back(static_cast<std::int32_t>(seed));
        while (!frontier.empty()) {
            const Vec& centre = positions[frontier.back()];
            labels[frontier.back()] = clusters;
            frontier.pop_back();
            tree.take_within(centre, rank_of_radius(radius, topology.metric), taken, frontier);
        }
        ++clusters;
    }
    return labels;
}

std::size_t count_clusters(const Topology& topology, std::span<const Vec> positions, double radius) {
    const std::vector<std::int32_t> labels = label_clusters(topology, positions, radius);
    return labels.empty() ? 0 : std::ranges::max(labels) + 1;
}

}  // namespace shoal::space
