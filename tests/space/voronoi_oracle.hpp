// Voronoi neighbours straight from their definition, in whole numbers of any size. It shares no code with the
// classes that it checks.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>
#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "shoal/topology.hpp"

namespace shoal::space {

class VoronoiOracle {
public:
    // The sites are the positions that `indices` names.
    VoronoiOracle(const Topology& topology, const Vec& centre, std::span<const Vec> positions,
                  std::span<const std::int32_t> indices)
        : topology_(topology), centre_(topology.fold(centre)) {
        for (int a = 0; a < 2; ++a) {
            for (const double value : {centre_[a], topology.axes[a].lo, topology.axes[a].hi})
                fit_unit_to(value);
            for (const std::int32_t index : indices) fit_unit_to(topology.fold(positions[index])[a]);
        }
        add_walls();
        add_images(centre_, -1);
        for (const std::int32_t index : indices) add_images(topology.fold(positions[index]), index);

        // The nearest rule out most of the others, which saves time.
        std::ranges::sort(limits_, {}, &Limit::most);
    }

    [[nodiscard]] std::vector<std::int32_t> neighbors() const {
        std::set<std::int32_t> found = on_centre_;
        for (const Limit& limit : limits_) {
            if (limit.index >= 0 && has_length(limit)) found.insert(limit.index);
        }
        return {found.begin(), found.end()};
    }

private:
    using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<512>,
                                                boost::multiprecision::et_off>;

    // The cell's points (u, v), measured from its centre, have x u + y v <= most.
    struct Limit {
        Whole x, y, most;
        std::int32_t index = -1;
    };

    struct Fraction {
        Whole top, bottom;  // the bottom is positive

        bool operator<(const Fraction& other) const { return top * other.bottom < other.top * bottom; }
    };

    void fit_unit_to(double value) {
        if (value != 0 && std::isfinite(value)) unit_ = std::min(unit_, std::ilogb(value) - 52);
    }

    [[nodiscard]] Whole whole(double value) const {
        if (value == 0) return 0;
        const int exponent = std::ilogb(value) - 52;
        const Whole size = Whole(std::llround(std::scalbn(std::abs(value), -exponent))) << (exponent - unit_);
        return value < 0 ? -size : size;
    }

    void add_walls() {
        for (int a = 0; a < 2; ++a) {
            const auto [lo, hi, edge] = topology_.axes[a];
            if (edge == Edge::open || edge == Edge::wrap || !topology_.confines) continue;
            const int x = a == 0 ? 1 : 0;
            const int y = 1 - x;
            if (std::isfinite(lo) && centre_[a] >= lo)
                limits_.push_back({-x, -y, whole(centre_[a]) - whole(lo)});
            if (std::isfinite(hi) && centre_[a] <= hi)
                limits_.push_back({x, y, whole(hi) - whole(centre_[a])});
        }
    }

    // It goes a lap farther than should be needed.
    [[nodiscard]] std::vector<Whole> offsets(const Vec& position, int a) const {
        const Whole direct = whole(position[a]) - whole(centre_[a]);
        if (topology_.axes[a].edge != Edge::wrap) return {direct};
        const Whole length = whole(topology_.axes[a].hi) - whole(topology_.axes[a].lo);
        return {direct - 2 * length, direct - length, direct, direct + length, direct + 2 * length};
    }

    void add_images(const Vec& position, std::int32_t index) {
        for (const Whole& x : offsets(position, 0)) {
            for (const Whole& y : offsets(position, 1)) {
                if (x != 0 || y != 0) {
                    limits_.push_back({2 * x, 2 * y, x * x + y * y, index});
                } else if (index >= 0) {
                    on_centre_.insert(index);
                }
            }
        }
    }

    // The bisector's points are (x - t y, y + t x) / 4. This asks whether the other limits leave a range of
    // t.
    [[nodiscard]] bool has_length(const Limit& bisector) const {
        std::optional<Fraction> from;
        std::optional<Fraction> to;
        for (const Limit& other : limits_) {
            const Whole slope = other.y * bisector.x - other.x * bisector.y;
            const Whole room = 4 * other.most - other.x * bisector.x - other.y * bisector.y;
            if (slope > 0) {
                const Fraction end{room, slope};
                if (!to || end < *to) to = end;
            } else if (slope < 0) {
                const Fraction end{-room, -slope};
                if (!from || *from < end) from = end;
            } else if (room < 0 || (room == 0 && other.index < 0)) {
                return false;
            }
            if (from && to && !(*from < *to)) return false;
        }
        return true;
    }

    Topology topology_;
    Vec centre_;
    int unit_ = 1024;  // every number is a multiple of two to this power
    std::vector<Limit> limits_;
    std::set<std::int32_t> on_centre_;
};

}  // namespace shoal::space
