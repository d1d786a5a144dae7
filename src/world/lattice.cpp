#include "world/lattice.hpp"

#include <atomic>

namespace shoal::world {

Lattice::Lattice(const Topology& topology)
    : grid_(space::Grid::of_patches(topology)), neighborhoods_(ir::all_directions.bits + 1) {
    for (std::size_t bits = 0; bits < neighborhoods_.size(); ++bits)
        neighborhoods_[bits] = distinct_steps({static_cast<std::uint8_t>(bits)});
}

abi::Neighborhood Lattice::distinct_steps(ir::Directions directions) const {
    // On a wrapped axis of one patch, a step goes nowhere; of two, both steps go to the same patch.
    const auto reduced = [&](int axis, int by) {
        const space::GridAxis& along = grid_.axis(axis);
        return along.wraps && along.cells <= 2 ? std::abs(by) % along.cells : by;
    };
    abi::Neighborhood steps{};
    unsigned seen = 1U << 4;  // a bit for each of the nine steps; the middle one stays put
    for (std::size_t n = 0; n < patch_directions.size(); ++n) {
        if (!directions.has(n)) continue;
        const int dx = reduced(0, patch_directions[n].dx);
        const int dy = reduced(1, patch_directions[n].dy);
        const unsigned bit = 1U << (3 * (dy + 1) + dx + 1);
        if ((std::exchange(seen, seen | bit) & bit) != 0) continue;
        steps.dx[steps.count] = static_cast<std::int8_t>(dx);
        steps.dy[steps.count] = static_cast<std::int8_t>(dy);
        ++steps.count;
    }
    return steps;
}

Vec Lattice::centre(std::int64_t patch) const {
    const std::int64_t row = patch / columns();
    return {grid_.axis(0).origin + 0.5 + static_cast<double>(patch % columns()),
            grid_.axis(1).origin + 0.5 + static_cast<double>(row), 0};
}

std::int64_t Lattice::step(int axis, std::int64_t from, std::int64_t by) const {
    const space::GridAxis& along = grid_.axis(axis);
    const std::int64_t to = from + by;
    if (to >= 0 && to < along.cells) return to;
    return along.wraps ? (to + along.cells) % along.cells : ir::nobody;
}

std::int64_t Lattice::neighbor(std::int64_t patch, ir::Directions directions, int n) const {
    return beside(patch, neighborhoods_[directions.bits].dx[n], neighborhoods_[directions.bits].dy[n]);
}

std::int64_t Lattice::beside(std::int64_t patch, std::int64_t dx, std::int64_t dy) const {
    const std::int64_t column = step(0, patch % columns(), dx);
    const std::int64_t row = step(1, patch / columns(), dy);
    return column == ir::nobody || row == ir::nobody ? ir::nobody : row * columns() + column;
}

std::vector<std::int64_t> Lattice::lines_near(int axis, double coordinate, double reach) const {
    const space::GridAxis& along = grid_.axis(axis);
    const double cells = along.cells;
    const double middle = coordinate - (along.origin + 0.5);
    double first = std::floor(middle - reach);
    double last = std::ceil(middle + reach);
    if (!along.wraps) {
        const double widened = grid_.widen(reach, coordinate);
        first = std::clamp(std::floor(middle - widened), 0.0, cells);
        last = std::clamp(std::ceil(middle + widened), -1.0, cells - 1);
    } else if (space::goes_round(reach, cells)) {
        first = 0;
        last = cells - 1;
    }
    std::vector<std::int64_t> lines;
    for (auto line = static_cast<std::int64_t>(first); line <= static_cast<std::int64_t>(last); ++line)
        lines.push_back(step(axis, 0, line));
    return lines;
}

std::int64_t Lattice::diffuse(const double* from, double* to, double rate, Threads& threads) const {
    const double share = rate / 8;
    const auto at_an_edge = [&](std::int64_t patch) {
        double received = 0;
        double neighbours = 0;
        for (int n = 0; n < neighborhoods_[ir::all_directions.bits].count; ++n) {
            const std::int64_t neighbour = neighbor(patch, ir::all_directions, n);
            if (neighbour == ir::nobody) continue;
            received += from[neighbour];
            ++neighbours;
        }
        to[patch] = from[patch] * (1 - neighbours * share) + received * share;
    };
    const std::int64_t width = columns();
    const auto one_row = [&](std::int64_t row) {
        const bool is_outer = row == 0 || row == rows() - 1;
        for (std::int64_t x = 0; x < width;
             x += is_outer || x > 0 ? 1 : std::max<std::int64_t>(width - 1, 1)) {
            at_an_edge(row * width + x);
        }
        if (is_outer) return;
        const double* __restrict middle = from + row * width;
        const double* __restrict below = middle - width;
        const double* __restrict above = middle + width;
        double* __restrict out = to + row * width;
        const double given = share;
        for (std::int64_t x = 1; x < width - 1; ++x) {
            const double received = below[x - 1] + below[x] + below[x + 1] + middle[x - 1] + middle[x + 1] +
                                    above[x - 1] + above[x] + above[x + 1];
            out[x] = middle[x] * (1 - 8 * given) + received * given;
        }
    };
    constexpr std::int64_t patches_per_task = 32768;
    const auto is_nan = [](double value) { return std::isnan(value); };
    std::atomic<bool> has_nan = false;
    threads.for_ranges(rows(), patches_per_task / width + 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) one_row(static_cast<std::int64_t>(row));
        if (std::count_if(to + begin * width, to + end * width, is_nan) > 0) has_nan = true;
    });
    return has_nan ? std::find_if(to, to + rows() * width, is_nan) - to : ir::nobody;
}

}  // namespace shoal::world
