// The patches of a patch world, row by row from the bottom left.
#pragma once

#include "abi/abi.hpp"
#include "space/grid.hpp"

namespace shoal::world {

class Lattice {
public:
    Lattice() = default;
    explicit Lattice(const Topology& topology);

    [[nodiscard]] const space::Grid& grid() const { return grid_; }
    [[nodiscard]] std::int64_t columns() const { return grid_.axis(0).cells; }
    [[nodiscard]] std::int64_t rows() const { return grid_.axis(1).cells; }
    [[nodiscard]] const abi::Neighborhood* neighborhoods() const { return neighborhoods_.data(); }

    [[nodiscard]] Vec centre(std::int64_t patch) const;
    [[nodiscard]] std::int64_t patch_under(const Vec& point) const {
        return grid_.cell_along(1, point[1]) * columns() + grid_.cell_along(0, point[0]);
    }

    // The nth neighbour in those directions, or nobody beyond an edge.
    [[nodiscard]] std::int64_t neighbor(std::int64_t patch, ir::Directions directions, int n) const;

    [[nodiscard]] std::int64_t beside(std::int64_t patch, std::int64_t dx, std::int64_t dy) const;

    // The columns or the rows that are within reach of a coordinate, and perhaps more. They run from the
    // lowest offset to the highest, or in ascending order if they nearly go round a wrapped axis.
    [[nodiscard]] std::vector<std::int64_t> lines_near(int axis, double coordinate, double reach) const;

    // The column or the row that many further on, or nobody beyond an edge.
    [[nodiscard]] std::int64_t step(int axis, std::int64_t from, std::int64_t by) const {
        const space::GridAxis& along = grid_.axis(axis);
        const std::int64_t to = from + by;
        if (to >= 0 && to < along.cells) return to;
        return along.wraps ? (to + along.cells) % along.cells : ir::nobody;
    }

private:
    [[nodiscard]] abi::Neighborhood distinct_steps(ir::Directions directions) const;

    space::Grid grid_;
    std::vector<abi::Neighborhood> neighborhoods_;
};

}  // namespace shoal::world
