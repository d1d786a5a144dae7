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
    Value or_nobody(Value exists, Value patch);
    Value at_centre(const Values& point, bool is_sure);
    Value under(const Values& point);

    // To get a cell back from a slot takes a division, so it is remembered where that is known.
    Cell cell_of(Value patch);
    void note_cell(Value patch, const Cell& cell) { cell_of_patch_[patch.reg()] = cell; }

    // A column or row that may be less than a whole axis beyond a seam, brought back over it.
    Value wrapped(int axis, Value line);

    Value beside(Value patch, const Cell& steps);
    Value neighbor_count(ir::Directions directions);
    Value neighbor(Value patch, ir::Directions directions, Value n);  // n must be below that count
    Value interior_neighbor(Value patch, ir::Directions direction);

private:
    Value as_32_bits(Value integer);
    Value cell_along(int axis, Value coordinate);
    Value neighborhood(ir::Directions directions);

    Frame& frame_;

    std::map<ir::Reg, Cell> cell_of_patch_;
};

}  // namespace shoal::lower
