#include "space/clusters.hpp"

#include "space/tree.hpp"

namespace shoal::space {

std::size_t count_clusters(const Topology& topology, std::span<const Vec> positions, double radius) {
    const PointColumns columns(positions, topology.dimensions);
    Threads one_thread(1);
    Tree tree;
    tree.build(topology, columns.points(), one_thread);

    // A flood fill. Each point is taken from the tree when it is reached, so a dense flock stays cheap.
    Tree::Taken taken = tree.nothing_taken();
    std::size_t clusters = 0;
    std::vector<std::int32_t> frontier;
    for (std::size_t seed = 0; seed < positions.size(); ++seed) {
        if (taken.points[seed]) continue;
        ++clusters;
        frontier.push_back(static_cast<std::int32_t>(seed));
        while (!frontier.empty()) {
            const Vec& centre = positions[frontier.back()];
            frontier.pop_back();
            tree.take_within(centre, rank_of_radius(radius, topology.metric), taken, frontier);
        }
    }
    return clusters;
}

}  // namespace shoal::space
