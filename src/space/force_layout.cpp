#include "space/force_layout.hpp"

#include <cmath>
#include <numeric>

#include "base/mix.hpp"
#include "space/geometry.hpp"

namespace shoal::space {
namespace {

// Without edges, the nodes settle evenly in a disc of this radius.
constexpr double disc_radius = 0.46;
constexpr double margin_of_the_world = 0.02;
constexpr double longest_step = 0.1;
constexpr double damping = 0.7;
constexpr double one_spot = 1e-18;  // a squared distance

Vec gap_between(const Vec& from, const Vec& to) {
    return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

// A tree of groups, so that a distant group can push as one body (Barnes and Hut, 1986).
class Groups {
public:
    struct Group {
        Vec centre{};
        double square_size = 0;
        std::size_t count = 0;  // it is followed by the 2 * count - 2 groups inside it
    };

    explicit Groups(std::span<const Vec> points) : points_(points) {
        std::vector<std::size_t> nodes(points.size());
        std::iota(nodes.begin(), nodes.end(), 0);
        groups_.reserve(2 * nodes.size());
        if (!nodes.empty()) split(nodes);
    }

    template <class Visit>
    void for_each_body(const Vec& point, const Visit& visit) const {
        for (std::size_t n = 0; n < groups_.size();) {
            const Group& group = groups_[n];
            const Vec away = gap_between(group.centre, point);
            const double square = rank_of(away, Metric::euclidean);
            const bool is_one_body = group.square_size <= std::max(square / 2, one_spot);
            if (is_one_body) visit(away, square, static_cast<double>(group.count));
            n += is_one_body ? 2 * group.count - 1 : 1;
        }
    }

private:
    // Ties go by number, and a leaf is one node, so the tree does not depend on how a library partitions.
    Vec split(std::span<std::size_t> nodes) {
        const std::size_t place = groups_.size();
        groups_.push_back({points_[nodes[0]], 0, nodes.size()});
        if (nodes.size() == 1) return groups_[place].centre;

        Vec extent{};
        for (int a = 0; a < 3; ++a) {
            const auto [least, most] =
                std::ranges::minmax(nodes, {}, [&](std::size_t node) { return points_[node][a]; });
            extent[a] = points_[most][a] - points_[least][a];
        }
        const auto axis = std::ranges::max_element(extent) - extent.begin();
        const std::size_t half = nodes.size() / 2;
        std::ranges::nth_element(nodes, nodes.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](std::size_t node) { return std::pair(points_[node][axis], node); });
        const Vec lower = split(nodes.first(half));
        const Vec upper = split(nodes.subspan(half));

        Group& group = groups_[place];
        const double share = static_cast<double>(half) / static_cast<double>(nodes.size());
        for (int a = 0; a < 3; ++a) group.centre[a] = upper[a] + (lower[a] - upper[a]) * share;
        group.square_size = rank_of(extent, Metric::euclidean);
        return group.centre;
    }

    std::span<const Vec> points_;
    std::vector<Group> groups_;
};

// A node moves by its force over its stiffness, so the layout comes to rest with no cooling.
struct Load {
    Vec force{};
    double stiffness = 0;

    void add(const Vec& way, double strength, double more_stiffness) {
        for (int a = 0; a < 3; ++a) force[a] += way[a] * strength;
        stiffness += more_stiffness;
    }
};

// An edge's pull is its squared length over this. It grows with the edges that each node has, or they
// would draw any graph denser than a tree into a knot.
double spacing_for(const Graph& graph) {
    const auto nodes = static_cast<double>(graph.size());
    double ends = 0;
    for (std::size_t node = 0; node < graph.size(); ++node)
        ends += static_cast<double>(graph.neighbors(node).size());
    const double edges_each = std::max(ends / (2 * nodes), 1.0);
    return edges_each * std::sqrt(edges_each) / std::sqrt(nodes);
}

Vec next_place(const Graph& graph, std::span<const Vec> points, const Groups& groups, std::size_t node,
               double spacing, int dimensions) {
    const auto nodes = static_cast<double>(points.size());
    const double gravity = 1 / (disc_radius * disc_radius);
    const Vec& point = points[node];

    Load load;
    double on_its_spot = 0;
    load.add(gap_between(point, {0.5, 0.5, dimensions == 3 ? 0.5 : 0}), gravity, gravity);
    groups.for_each_body(point, [&](const Vec& away, double square, double count) {
        if (square <= one_spot) {
            on_its_spot += count;
            return;
        }
        const double push = count / (nodes * square);
        load.add(away, push, push / count);
    });
    for (const std::int32_t neighbor : graph.neighbors(node)) {
        const Vec way = gap_between(point, points[neighbor]);
        const double pull = std::sqrt(rank_of(way, Metric::euclidean)) / spacing;
        load.add(way, pull, 2 * pull);
    }

    // No force can part nodes that share a spot, as new pets do, so they are thrown apart.
    const double size = std::sqrt(rank_of(load.force, Metric::euclidean));
    const double share = std::min(damping / load.stiffness, longest_step / size);
    Vec moved{};
    for (int a = 0; a < dimensions; ++a) {
        const double thrown = (point[a] + 3 * fraction_of(mix(mix(0, node), a))) / 4;
        moved[a] = std::clamp(on_its_spot > 1 ? thrown : point[a] + load.force[a] * share,
                              margin_of_the_world, 1 - margin_of_the_world);
    }
    return moved;
}

}  // namespace

std::vector<Vec> step_force_layout(const Graph& graph, std::span<const Vec> points, int dimensions,
                                   Threads& threads) {
    constexpr std::size_t nodes_per_task = 512;
    const Groups groups(points);
    const double spacing = spacing_for(graph);
    std::vector<Vec> moved(points.size());
    threads.for_ranges(points.size(), nodes_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t node = begin; node < end; ++node)
            moved[node] = next_place(graph, points, groups, node, spacing, dimensions);
    });
    return moved;
}

}  // namespace shoal::space
