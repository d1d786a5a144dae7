// Loops over the patches near a point.
#pragma once

#include "lower/patches.hpp"

namespace shoal::lower {

class PatchLoops {
public:
    using Visit = std::function<void(const Values& results)>;

    PatchLoops(Frame& frame, Patches& patches) : frame_(frame), patches_(patches) {}

    // The operations of the same names.
    void for_patches(bool round, const Values& args, const std::function<void(Value patch)>& visit);
    Value is_interior(Value reach, Value patch, bool edges_count = true);
    Value has_whole_offsets(Value reach, Value patch) {
        return is_interior(reach, patch, frame_.lanes() > 1);
    }
    void for_offsets(bool round, const Values& args, const Visit& visit);
    void count_offsets(bool round, const Values& args, const Cell& cell, Value lane, const Visit& visit);

    // About the first and the last patch of each row of a `for_offsets`, on one lane. They may not exist.
    void for_row_ends(bool round, const Values& args, const std::function<void(Value patch)>& visit);

private:
    // Consecutive columns or rows. On a wrapped axis they may run over either end.
    struct Lines {
        Value first;
        Value count;
    };

    // Offsets along an axis, both ends included.
    struct Steps {
        Value first;
        Value last;
    };

    static Value rings_within(bool round, Value limit);

    // Given the cell that they start from, they stop at the edges.
    Steps steps_along(int axis, Value most, const std::optional<Cell>& cell);

    Lines lines_near(int axis, Value middle, Value reach, Value half_width);
    [[nodiscard]] bool wraps(int axis) const {
        return frame_.program.world.topology.axes[axis].edge == Edge::wrap;
    }

    Frame& frame_;
    Patches& patches_;
};

}  // namespace shoal::lower
