// A division of the world into cells, numbered row by row. A query visits its members in the order of
// their cells, so a grid depends on nothing but the world, the radius and the pets.
#pragma once

#include "space/geometry.hpp"
#include "space/views.hpp"

namespace shoal::space {

// Cells first, first + 1, ... along an axis; past the last they go on from 0.
struct CellSpan {
    std::int32_t first = 0;
    std::int32_t count = 1;
};

struct CellBox {
    std::array<CellSpan, 3> spans;
    bool no_wrap = true;  // no seam is within reach, so an offset is a plain difference
};

struct GridAxis {
    double origin = 0;
    double scale = 0;  // cells per unit
    std::int32_t cells = 1;
    bool wraps = false;
    // A folded axis repeats its cells (a power of two) without end. A tight flock in a vast or open
    // world then gets cells of the right size, and empty space costs nothing.
    bool folded = false;

    bool operator==(const GridAxis&) const = default;

    [[nodiscard]] std::int64_t unbounded_cell(double value) const {
        constexpr double farthest = 0x1p61;
        double scaled = (value - origin) * scale;
        scaled = scaled > -farthest ? scaled : -farthest;  // NaN too
        scaled = scaled < farthest ? scaled : farthest;
        const auto whole = static_cast<std::int64_t>(scaled);
        return whole - (static_cast<double>(whole) > scaled ? 1 : 0);
    }

    [[nodiscard]] std::int32_t bounded(std::int64_t cell) const {
        return static_cast<std::int32_t>(folded ? cell & (cells - 1)
                                                : std::clamp<std::int64_t>(cell, 0, cells - 1));
    }

    // The same as bounded(unbounded_cell(value)) on an axis that is not folded, without a branch.
    [[nodiscard]] std::int32_t nearest_cell(double value) const {
        const double last = cells - 1;
        return static_cast<std::int32_t>(clamp_to_cells((value - origin) * scale, last));
    }

    [[nodiscard]] CellSpan span(double low, double high) const {
        const std::int64_t first = unbounded_cell(low);
        const std::int64_t last = unbounded_cell(high);
        if (!wraps && !folded) return {bounded(first), bounded(last) - bounded(first) + 1};
        if (last - first + 1 >= cells) return {0, cells};
        return {bounded(first < 0 && !folded ? first + cells : first),
                static_cast<std::int32_t>(last - first + 1)};
    }
};

// What a query wants of its grid.
struct GridRequest {
    std::optional<double> radius;  // when all askers share it
    bool patch_world = false;
    bool by_patch = false;       // a patch must lie within one cell
    std::size_t population = 0;  // may exceed the points, when more are about to be made

    bool operator==(const GridRequest&) const = default;
};

class Grid {
public:
    Grid() = default;
    Grid(const Topology& topology, const GridRequest& request, const Points& points);

    // One cell for each patch of a patch world.
    static Grid of_patches(const Topology& topology);

    bool operator==(const Grid& other) const { return axes_ == other.axes_ && by_patch_ == other.by_patch_; }

    [[nodiscard]] const GridAxis& axis(int a) const { return axes_[a]; }
    // Whether the points' positions had a say in it. If not, the same request always gives this grid.
    [[nodiscard]] bool is_sampled() const { return is_sampled_; }
    [[nodiscard]] int dimensions() const { return topology_.dimensions; }
    [[nodiscard]] std::size_t rows() const { return std::size_t{1} * axes_[1].cells * axes_[2].cells; }
    [[nodiscard]] std::size_t cells() const { return rows() * axes_[0].cells; }

    [[nodiscard]] std::int32_t cell_along(int a, double value) const {
        const GridAxis& along = axes_[a];
        std::int64_t cell = along.folded ? along.unbounded_cell(value) : along.nearest_cell(value);
        if (by_patch_ && is_rounded_up(along.origin, static_cast<double>(cell), value))
            return along.bounded(cell - 1);
        return along.folded ? along.bounded(cell) : static_cast<std::int32_t>(cell);
    }

    [[nodiscard]] AxisView view(int a) const;

    // Fills `cells` with those of the points from `first` on.
    void find_cells(const Points& points, std::size_t first, std::span<std::uint32_t> cells) const;

    // The cells that hold everything from `low` to `high`, which have been through widen().
    template <int Dimensions>
    [[nodiscard]] CellBox box(const Vec& low, const Vec& high) const {
        CellBox found;
        for (int a = 0; a < Dimensions; ++a) {
            if (low[a] >= clear_low_[a] && high[a] < clear_high_[a]) {
                const std::int32_t first = axes_[a].nearest_cell(low[a]);
                found.spans[a] = {first, axes_[a].nearest_cell(high[a]) - first + 1};
                continue;
            }
            const Axis& axis = topology_.axes[a];
            found.spans[a] = axes_[a].span(low[a], high[a]);
            found.no_wrap &= !axes_[a].wraps || (low[a] >= axis.lo && high[a] < axis.hi);
        }
        return regular_ ? found : over_poles(found, low, high);
    }

    // A reach that also holds whatever passes a distance test only by rounding.
    [[nodiscard]] double widen(double reach, double centre) const {
        return reach + (reach + std::abs(centre)) * 0x1p-48 + seam_error_;
    }

    template <int Dimensions>
    [[nodiscard]] CellBox box_around(const Vec& centre, double reach) const {
        Vec low{};
        Vec high{};
        for (int a = 0; a < Dimensions; ++a) {
            low[a] = centre[a] - widen(reach, centre[a]);
            high[a] = centre[a] + widen(reach, centre[a]);
        }
        return box<Dimensions>(low, high);
    }

    // Calls visit(row, first, end) for the box's cells [first, end) of each row, in ascending order.
    template <class Visit>
    void for_each_stretch(const CellBox& box, Visit visit) const {
        const CellSpan x = box.spans[0];
        const std::int32_t overhang = x.first + x.count - axes_[0].cells;
        for (std::int32_t k = 0; k < box.spans[2].count; ++k) {
            const std::size_t layer = std::size_t{1} * ascending(box, 2, k) * axes_[1].cells;
            for (std::int32_t j = 0; j < box.spans[1].count; ++j) {
                const std::size_t row = layer + ascending(box, 1, j);
                if (overhang > 0) visit(row, 0, overhang);
                visit(row, x.first, std::min(x.first + x.count, axes_[0].cells));
            }
        }
    }

private:
    explicit Grid(const Topology& topology);

    // The nth lowest cell of the box along an axis.
    [[nodiscard]] std::int32_t ascending(const CellBox& box, int a, std::int32_t n) const {
        const std::int32_t overhang = std::max(box.spans[a].first + box.spans[a].count - axes_[a].cells, 0);
        return n < overhang ? n : box.spans[a].first + n - overhang;
    }

    void add_axis(int a, const double* values, std::span<std::uint32_t> cells) const;
    void use_patches(double budget);
    void use_cells(const Vec& cell_size, double budget, std::optional<int> long_axis = {});
    void fold_along_the_flock(const Vec& cell_size, double budget, const Points& points);
    void fold_to_fit(const Vec& wanted, double budget, std::optional<int> long_axis = {});
    void find_clearances();
    [[nodiscard]] CellBox over_poles(CellBox box, Vec low, Vec high) const;

    Topology topology_;
    std::array<GridAxis, 3> axes_;
    Vec clear_low_{};
    Vec clear_high_{};
    double seam_error_ = 0;
    bool regular_ = true;
    bool by_patch_ = false;
    bool is_sampled_ = false;
};

}  // namespace shoal::space
