// Between points, patches and their neighbours.
#pragma once

#include "lower/frame.hpp"

namespace shoal::lower {

// A patch's column and row.
using Cell = std::array<Value, 2>;

class Patches {
public:
    explicit Patches(Frame& frame) : frame_(frame) {}

    Value count_along(int axis);
    Values centre(Value patch);
    Value at(const Cell& cell);
    Value under(const Values& point);

    // The patch that a point is the centre of, if centre() made the point.
    [[nodiscard]] std::optional<Cell> cell_of_centre(Value x, Value y) const;

    // A column or row that may be less than a whole axis beyond a seam, brought back over it.
    Value wrapped(int axis, Value line);

    Value beside(Value patch, const Cell& steps);
    Value neighbor_count(ir::Directions directions);
    Value neighbor(Value patch, ir::Directions directions, Value n);  // n must be below that count
    Value interior_neighbor(Value patch, ir::Directions direction);

private:
    Value as_32_bits(Value integer);
    Cell cell_of(Value patch);
    Value cell_along(int axis, Value coordinate);
    Value neighborhood(ir::Directions directions);

    Frame& frame_;

    // To get a cell back from a slot takes a division, so it is remembered where values came from.
    std::map<ir::Reg, Cell> cell_of_patch_;
    std::map<std::pair<ir::Reg, ir::Reg>, Cell> cell_of_centre_;
};

}  // namespace shoal::lower
