// The shape of a world: its axes, what happens at their ends, and how distance is measured.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace shoal {

/// A point or an offset. In two dimensions the last component is 0.
using Vec = std::array<double, 3>;

enum class Edge : std::uint8_t {
    open,            ///< nothing stops at the bounds
    clamp,           ///< positions stay in [lo, hi]
    wrap,            ///< positions stay in [lo, hi), and the ends are joined
    bounce,          ///< a true mirror at lo and at hi
    reflect,         ///< HASH's `reflection`: [lo, hi), with the upper mirror at hi - 1/2
    offset_reflect,  ///< as `reflect`, and the preceding axis moves by half its length: a pole
};

enum class Metric : std::uint8_t { euclidean, euclidean_squared, manhattan, chebyshev };

/// The metric of that name, `taxicab` and `conway` included.
std::optional<Metric> metric_named(std::string_view name);
std::string_view name_of(Metric metric);
std::string_view name_of(Edge edge);

struct Axis {
    double lo = -std::numeric_limits<double>::infinity();
    double hi = std::numeric_limits<double>::infinity();
    Edge edge = Edge::open;

    [[nodiscard]] double length() const { return hi - lo; }
    bool operator==(const Axis&) const = default;
};

/// Where a position ends up once the edges have had their say.
struct Placement {
    Vec position{};
    std::array<bool, 3> mirrored{};  ///< motion along that axis is now reversed
    bool corrected = false;
};

/// The default is an unbounded Euclidean plane.
struct Topology {
    int dimensions = 2;
    std::array<Axis, 3> axes;
    Metric metric = Metric::euclidean;
    std::optional<double> search_radius;
    bool confines = true;  ///< false: positions are never corrected, but seams still join neighbours

    /// A world from the origin to `size`, with one rule for all edges. It is flat if size[2] is 0.
    static Topology box(const Vec& size, Edge edge = Edge::clamp);
    static Topology torus(const Vec& size) { return box(size, Edge::wrap); }

    /// Throws InputError, naming the axis, if the parts do not make a world.
    void validate() const;

    /// The shortest way from one point to another; in [-length/2, length/2) on a wrapped axis.
    [[nodiscard]] Vec offset(const Vec& from, const Vec& to) const;

    /// The length of an offset, or of the shortest way, under the metric.
    [[nodiscard]] double length(const Vec& offset) const;
    [[nodiscard]] double distance(const Vec& from, const Vec& to) const { return length(offset(from, to)); }

    /// Applies the edge rules, however far outside the position is.
    [[nodiscard]] Placement place(const Vec& position) const;

    /// The point at most `most` along the shortest way, measured in a straight line.
    [[nodiscard]] Vec step_towards(const Vec& from, const Vec& to, double most) const;

    /// The same point, named within the bounds of each wrapped axis.
    [[nodiscard]] Vec fold(Vec point) const;

    bool operator==(const Topology&) const = default;
};

}  // namespace shoal
#pragma GCC visibility pop
