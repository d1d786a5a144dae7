// The patches of a patch world, row by row from the bottom left.
#pragma once

#include "base/threads.hpp"
#include "space/grid.hpp"
#include "world/board.hpp"

namespace shoal::world {

class Lattice {
public:
    Lattice() = default;
    explicit Lattice(const Topology& topology);

    [[nodiscard]] const space::Grid& grid() const { return grid_; }
    [[nodiscard]] std::int64_t columns() const { return grid_.axis(0).cells; }
    [[nodiscard]] std::int64_t rows() const { return grid_.axis(1).cells; }
    [[nodiscard]] const WaySet* way_sets() const { return way_sets_.data(); }

    [[nodiscard]] Vec centre(std::int64_t patch) const;
    [[nodiscard]] std::int64_t patch_under(const Vec& point) const {
        return grid_.cell_along(1, point[1]) * columns() + grid_.cell_along(0, point[0]);
    }

    // The nth neighbour in a set of ways, or nobody beyond an edge.
    [[nodiscard]] std::int64_t beside(std::int64_t patch, int ways, int n) const;

    // Each patch gives rate/8 of its value to each neighbour, and keeps what it cannot give.
    // Returns the first patch that became NaN, or nobody.
    std::int64_t diffuse(const double* from, double* to, double rate, Threads& threads) const;

private:
    [[nodiscard]] std::int64_t step(int axis, std::int64_t from, int by) const;
    [[nodiscard]] WaySet distinct_steps(int ways) const;

    space::Grid grid_;
    std::vector<WaySet> way_sets_;
};

}  // namespace shoal::world
