// Topologies, searches and steering. Every point here has three numbers.
#include "base/text.hpp"
#include "bindings.hpp"
#include "io/globals.hpp"
#include "shoal/neighbor_index.hpp"
#include "shoal/school.hpp"
#include "space/voronoi.hpp"

namespace shoal::python {
namespace {

using AxisParts = std::tuple<double, double, std::string>;
using TopologyParts = std::tuple<std::vector<AxisParts>, std::string, std::optional<double>, bool>;

std::span<const Vec> points_in(const Numbers& array) {
    return {reinterpret_cast<const Vec*>(array.data()), array.size() / 3};
}

Edge edge_named(const std::string& name) {
    std::vector<std::string> names;
    for (int n = 0; n <= static_cast<int>(Edge::offset_reflect); ++n) {
        if (names.emplace_back(name_of(static_cast<Edge>(n))) == name) return static_cast<Edge>(n);
    }
    throw InputError("`" + name + "` is not an edge; " + suggest_or_list(name, names));
}

Topology topology_of(const TopologyParts& parts) {
    const auto& [axes, distance, radius, confines] = parts;
    const std::optional<Metric> metric = metric_named(distance);
    if (!metric)
        throw InputError(
            "`" + distance +
            "` is not a distance; choose from euclidean, euclidean_squared, manhattan or chebyshev");
    Topology topology{.dimensions = 3, .metric = *metric, .search_radius = radius, .confines = confines};
    for (std::size_t a = 0; a < axes.size(); ++a) {
        const auto& [lo, hi, edge] = axes[a];
        topology.axes.at(a) = {lo, hi, edge_named(edge)};
    }
    topology.validate();
    return topology;
}

TopologyParts parts_of(const Topology& topology) {
    std::vector<AxisParts> axes;
    axes.reserve(topology.axes.size());
    for (const auto& [lo, hi, edge] : topology.axes) axes.emplace_back(lo, hi, name_of(edge));
    return {axes, std::string(name_of(topology.metric)), topology.search_radius, topology.confines};
}

// Three numbers for each point, worked out without the GIL.
template <class Work>
auto vectors_of(std::size_t count, Work work) {
    std::vector<double> values(3 * count);
    {
        const nb::gil_scoped_release unlocked;
        for (std::size_t n = 0; n < count; ++n) std::ranges::copy(work(n), &values[3 * n]);
    }
    return to_array(std::move(values));
}

// All the lists end to end, and the length of each.
template <class Search>
auto search_all(const Topology& topology, const Numbers& positions, Search search) {
    std::vector<std::int64_t> found;
    std::vector<std::int64_t> counts;
    {
        const nb::gil_scoped_release unlocked;
        const NeighborIndex index(topology, points_in(positions));
        std::vector<NeighborIndex::Indices> lists(points_in(positions).size());

        // Whatever the index builds on first use can have all the threads, if they are not yet waiting for
        // it.
        if (!lists.empty()) search(index, 0);
        index.for_each_point([&](std::size_t point) { lists[point] = search(index, point); });
        for (const NeighborIndex::Indices& list : lists) {
            found.insert(found.end(), list.begin(), list.end());
            counts.push_back(std::ssize(list));
        }
    }
    return std::pair(to_array(std::move(found)), to_array(std::move(counts)));
}

auto school_rows(const Topology& topology, const Numbers& positions, const Numbers& velocities,
                 double perceive, std::optional<std::size_t> k, std::optional<double> sep_radius,
                 const Vec& weights) {
    std::vector<double> values;
    {
        const nb::gil_scoped_release unlocked;
        const SchoolOptions options{perceive, k, sep_radius, weights[0], weights[1], weights[2]};
        for (const Steering& one :
             school_all(points_in(positions), points_in(velocities), options, topology)) {
            const Vec counts{static_cast<double>(one.n), static_cast<double>(one.near), 0};
            for (const Vec& part : {one.steer, one.sep, one.ali, one.coh, counts})
                values.insert(values.end(), part.begin(), part.end());
        }
    }
    return to_array(std::move(values));
}

// flee() or forage() for each point, among the others within a radius, or else the nearest one.
auto steer_by(const Topology& topology, const Numbers& positions, const Numbers& others,
              std::optional<double> radius, bool flees) {
    struct Spot {
        Vec pos;
    };
    const NeighborIndex index(topology, points_in(others));
    const auto delta = [&](const Vec& a, const Vec& b) { return topology.offset(b, a); };
    return vectors_of(points_in(positions).size(), [&](std::size_t n) {
        const Spot self{points_in(positions)[n]};
        std::vector<Spot> seen;
        for (const std::size_t other : radius ? index.within(self.pos, *radius) : index.nearest(self.pos, 1))
            seen.push_back({points_in(others)[other]});
        return flees ? flee(self, seen, delta) : forage(self, seen, delta);
    });
}

}  // namespace

void bind_space(nb::module_& module) {
    module.def("topology", topology_of);
    module.def("read_globals", [](const nb::bytes& bytes, const std::string& name) {
        const io::Globals globals =
            io::read_globals(io::JsonFile({name, decode_text(string_of(bytes), name)}));
        return std::pair(globals.topology, globals.warnings);
    });

    nb::class_<Topology>(module, "Topology")
        .def("parts", parts_of)
        .def("offsets",
             [](const Topology& topology, const Numbers& from, const Numbers& to) {
                 return vectors_of(std::min(from.size(), to.size()) / 3, [&](std::size_t n) {
                     return topology.offset(points_in(from)[n], points_in(to)[n]);
                 });
             })
        .def("place",
             [](const Topology& topology, const Numbers& positions) {
                 return vectors_of(positions.size() / 3, [&](std::size_t n) {
                     return topology.place(points_in(positions)[n]).position;
                 });
             })
        .def("neighbors",
             [](const Topology& topology, const Numbers& positions, const Numbers& radii) {
                 return search_all(topology, positions, [&](const NeighborIndex& index, std::size_t point) {
                     return index.neighbors_of(point, radii.data()[point]);
                 });
             })
        .def("nearest",
             [](const Topology& topology, const Numbers& positions, std::size_t k) {
                 return search_all(topology, positions, [&](const NeighborIndex& index, std::size_t point) {
                     return index.nearest_to(point, k);
                 });
             })
        .def("voronoi",
             [](Topology topology, const Numbers& positions) {
                 topology.dimensions = 2;
                 space::require_voronoi_cells(topology);
                 return search_all(topology, positions, [](const NeighborIndex& index, std::size_t point) {
                     return index.voronoi_neighbors_of(point);
                 });
             })
        .def("school", school_rows, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(),
             nb::arg())
        .def("steer_by", steer_by, nb::arg(), nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace shoal::python
