#include "space/grid.hpp"

#include <bit>
#include <vector>

#include "base/result_constants.hpp"
#include "base/wide_vectors.hpp"
#include "space/sample.hpp"

namespace shoal::space {
namespace {

bool is_bounded(const Axis& axis) {
    return axis.edge != Edge::open && std::isfinite(axis.length());
}

// A patch world's clamped axes end at the centres of the outer patches.
double patches_along(const Axis& axis) {
    return axis.edge == Edge::wrap ? axis.length() : axis.length() + 1;
}

// The size of a cell that would hold one pet if they filled the world evenly, to within a tenth.
double even_spacing(const Topology& topology, double population) {
    double spacing = 0;
    for (int a = 0; a < topology.dimensions; ++a) {
        if (!is_bounded(topology.axes[a])) return infinity;
        spacing = std::max(spacing, topology.axes[a].length());
    }
    for (;; spacing *= GridShape::shrink_step) {
        double cells = 1;
        for (int a = 0; a < topology.dimensions; ++a)
            cells *= std::max(topology.axes[a].length() / spacing, 1.0);
        if (cells >= population || spacing < 1e-300) return spacing;
    }
}

Vec cell_size_for(const Topology& topology, const GridRequest& request, const Points& points) {
    const double even = even_spacing(topology, static_cast<double>(request.population));
    if (request.radius && *request.radius > 0) {
        const double radius = *request.radius;
        if (radius <= GridShape::spacings_in_a_middling_radius * even) return {radius, radius, radius};
        if (radius <= GridShape::spacings_in_a_long_radius * even)
            return {radius / GridShape::middling_cuts_along_a_row, radius, radius};
        const double across = radius / GridShape::cuts_across_rows;
        return {radius / GridShape::cuts_along_a_row, across, across};
    }
    const double sampled = sampled_spacing(points, topology.dimensions);
    const double spacing = sampled > 0 && sampled < even / GridShape::clumped_ratio ? sampled : even;
    const double side = GridShape::spacings_per_cell * spacing;
    return {side, side, side};
}

bool spans_a_whole_fold(const Grid& grid, const std::vector<Vec>& sample) {
    for (int a = 0; a < grid.dimensions() && !sample.empty(); ++a) {
        const auto [low, high] = std::ranges::minmax(sample, {}, [&](const Vec& point) { return point[a]; });
        const GridAxis& along = grid.axis(a);
        if (along.folded && (high[a] - low[a]) * along.scale >= along.cells) return true;
    }
    return false;
}

std::size_t pairs_that_share_a_cell(const Grid& grid, const std::vector<Vec>& sample) {
    const PointColumns columns(sample, grid.dimensions());
    std::vector<std::uint32_t> cells(sample.size());
    grid.find_cells(columns.points(), 0, cells);
    std::ranges::sort(cells);
    std::size_t pairs = 0;
    std::size_t earlier_in_cell = 0;
    for (std::size_t n = 1; n < cells.size(); ++n) {
        earlier_in_cell = cells[n] == cells[n - 1] ? earlier_in_cell + 1 : 0;
        pairs += earlier_in_cell;
    }
    return pairs;
}

}  // namespace

Grid::Grid(const Topology& topology) : topology_(topology), regular_(is_regular(topology)) {
    seam_error_ = 1e-150;  // the square of a smaller gap underflows to zero
    for (int a = 0; a < dimensions(); ++a) {
        const Axis& axis = topology.axes[a];
        axes_[a].wraps = axis.edge == Edge::wrap;
        if (axes_[a].wraps) seam_error_ += (std::abs(axis.lo) + std::abs(axis.hi)) * 0x1p-48;
    }
}

Grid::Grid(const Topology& topology, const GridRequest& request, const Points& points) : Grid(topology) {
    const double budget =
        std::min(GridShape::cells_per_pet * static_cast<double>(request.population) + GridShape::extra_cells,
                 GridShape::most_cells);
    const double patch_budget = std::min(GridShape::patch_allowance * budget, GridShape::most_cells);
    const bool patches_fit =
        patches_along(topology.axes[0]) * patches_along(topology.axes[1]) <= patch_budget;
    const bool is_short = request.radius && *request.radius <= GridShape::longest_radius_by_patch;
    if (request.by_patch || (request.patch_world && patches_fit && is_short)) {
        use_patches(patch_budget);
    } else {
        const Vec cell_size = cell_size_for(topology, request, points);
        const bool has_radius = request.radius && *request.radius > 0;
        is_sampled_ = !has_radius;
        use_cells(cell_size, budget);
        fold_along_the_flock(cell_size, budget, points);
    }
    find_clearances();
}

Grid Grid::of_patches(const Topology& topology) {
    Grid grid(topology);
    grid.use_patches(infinity);
    grid.find_clearances();
    return grid;
}

void Grid::use_patches(double budget) {
    by_patch_ = true;
    Vec wanted{1, 1, 1};
    for (int a = 0; a < 2; ++a) {
        const Axis& axis = topology_.axes[a];
        wanted[a] = patches_along(axis);
        axes_[a].origin = axis.edge == Edge::wrap ? axis.lo : axis.lo - 0.5;
        axes_[a].scale = 1;
        axes_[a].cells = static_cast<std::int32_t>(wanted[a]);
    }
    if (wanted[0] * wanted[1] > budget) fold_to_fit(wanted, budget);
}

void Grid::use_cells(const Vec& cell_size, double budget, std::optional<int> long_axis) {
    constexpr double finest = GridShape::most_cells_along_an_axis;
    Vec wanted{1, 1, 1};
    for (int a = 0; a < dimensions(); ++a) {
        const Axis& axis = topology_.axes[a];
        const double fitting = std::floor(axis.length() / cell_size[a]);
        wanted[a] = is_bounded(axis) && fitting < finest ? std::max(fitting, 1.0) : finest;
        if (std::isinf(cell_size[a])) wanted[a] = 1;
    }
    const auto total = [&] { return wanted[0] * wanted[1] * wanted[2]; };
    // Coarser cells are cheaper than folding, until a clump would crowd them.
    if (total() <= GridShape::most_coarsening * budget) {
        while (total() > budget) {
            double& most = *std::ranges::max_element(wanted);
            most = std::floor(most * GridShape::shrink_step);
        }
    }
    if (total() > budget || !topology_.confines) fold_to_fit(wanted, budget, long_axis);

    for (int a = 0; a < dimensions(); ++a) {
        const Axis& axis = topology_.axes[a];
        GridAxis& made = axes_[a];
        if (!made.folded) made.cells = static_cast<std::int32_t>(wanted[a]);
        // A wrapped axis must hold a whole number of folds, or cells would not line up across its seam.
        const double cells = made.wraps ? wanted[a] - std::fmod(wanted[a], made.cells) : wanted[a];
        const bool bounded = is_bounded(axis) && axis.length() > 0;
        made.origin = bounded ? axis.lo : 0;
        made.scale = bounded ? cells / axis.length() : 1 / cell_size[a];
        if (!std::isfinite(made.scale) || made.scale == 0) made = {.scale = 1e-300, .wraps = made.wraps};
    }
}

// A square fold would map distant parts of a long, thin flock onto the same cells. If a sample shows that,
// the grid gets more cells along the flock, and fewer across it.
void Grid::fold_along_the_flock(const Vec& cell_size, double budget, const Points& points) {
    if (std::ranges::none_of(axes_, &GridAxis::folded)) return;
    is_sampled_ = true;
    if (points.population() < GridShape::fewest_to_sample_folds) return;
    const double wanted = GridShape::fold_sample_factor * std::sqrt(points.population());
    const auto sample = sample_of(points, static_cast<std::size_t>(wanted));
    if (!spans_a_whole_fold(*this, sample)) return;
    const std::size_t when_square = pairs_that_share_a_cell(*this, sample);
    if (when_square < GridShape::pairs_when_crowded) return;
    std::size_t to_beat = when_square / GridShape::gain_from_a_long_fold;
    for (int a = 0; a < dimensions(); ++a) {
        Grid long_one(topology_);
        long_one.use_cells(cell_size, budget, a);
        const std::size_t pairs = pairs_that_share_a_cell(long_one, sample);
        if (pairs >= to_beat) continue;
        to_beat = pairs;
        axes_ = long_one.axes_;
    }
}

void Grid::fold_to_fit(const Vec& wanted, double budget, std::optional<int> long_axis) {
    Vec kept = wanted;
    const auto fold = [&](std::ptrdiff_t a, double most) {
        axes_[a].folded = true;
        axes_[a].cells =
            static_cast<std::int32_t>(std::bit_floor(static_cast<std::uint64_t>(std::min(most, budget))));
        kept[a] = axes_[a].cells;
    };
    // If points may lie outside the bounds, only a folded axis gives each a cell near its neighbours'.
    for (int a = 0; a < dimensions() && !topology_.confines; ++a) fold(a, kept[a]);
    for (int a = 0; a < dimensions() && long_axis; ++a) {
        if (a != long_axis && kept[a] > GridShape::narrowest_fold) fold(a, GridShape::narrowest_fold);
    }
    while (kept[0] * kept[1] * kept[2] > budget) {
        const std::ptrdiff_t widest = std::ranges::max_element(kept) - kept.begin();
        fold(widest, kept[widest] - 1);
    }
}

void Grid::find_clearances() {
    for (int a = 0; a < dimensions(); ++a) {
        clear_low_[a] = axes_[a].wraps ? topology_.axes[a].lo : -infinity;
        clear_high_[a] = axes_[a].wraps ? topology_.axes[a].hi : infinity;
        if (axes_[a].folded || !regular_) clear_high_[a] = -infinity;
    }
}

AxisView Grid::view(int a) const {
    const GridAxis& along = axes_[a];
    const double farthest = std::abs(along.origin) + along.cells / along.scale;
    return {.slack = widen(0, 2 * farthest),
            .clear_low = clear_low_[a],
            .clear_high = clear_high_[a],
            .origin = along.origin,
            .scale = along.scale,
            .last_cell = along.cells - 1.0};
}

CellBox Grid::over_poles(CellBox box, Vec low, Vec high) const {
    box.no_wrap = false;
    for (int a = 1; a < dimensions(); ++a) {
        const Axis& axis = topology_.axes[a];
        // A point beyond a pole has its mirror image as far inside, so unconfined points need the whole axis.
        const bool is_clear = topology_.confines && low[a] > axis.lo && high[a] + 1 < axis.hi;
        if (axis.edge != Edge::offset_reflect || is_clear) continue;
        box.spans[a] =
            topology_.confines ? axes_[a].span(low[a] - 1, high[a] + 1) : CellSpan{0, axes_[a].cells};
        box.spans[a - 1] = {0, axes_[a - 1].cells};
    }
    return box;
}

[[gnu::always_inline]] inline void Grid::add_axis(int a, const double* values,
                                                  std::span<std::uint32_t> cells) const {
    const GridAxis along = axes_[a];
    if (along.folded) {
        for (std::uint32_t& cell : cells) cell = cell * along.cells + cell_along(a, *values++);
    } else if (by_patch_) {
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::int32_t cell = along.nearest_cell(values[i]);
            const int is_too_far = is_rounded_up<double>(along.origin, cell, values[i]) ? 1 : 0;
            cells[i] = cells[i] * along.cells + std::max(cell - is_too_far, 0);
        }
    } else {
        for (std::size_t i = 0; i < cells.size(); ++i)
            cells[i] = cells[i] * along.cells + along.nearest_cell(values[i]);
    }
}

void Grid::find_cells(const Points& points, std::size_t first, std::span<std::uint32_t> cells) const {
    on_wide_vectors([&] {
        std::ranges::fill(cells, 0);
        for (int a = dimensions() - 1; a >= 0; --a) add_axis(a, points.axes[a] + first, cells);
    });
}

}  // namespace shoal::space
