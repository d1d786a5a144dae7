#include "world/lattice.hpp"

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

}  // namespace shoal::world
