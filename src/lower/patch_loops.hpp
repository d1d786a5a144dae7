// Loops over the patches near a point.
#pragma once

#include "lower/patches.hpp"

namespace shoal::lower {

class PatchLoops {
public:
    PatchLoops(Frame& frame, Patches& patches) : frame_(frame), patches_(patches) {}

    // The operations of the same names.
    void for_patches(bool round, const Values& args, const std::function<void(Value patch)>& visit);
    Value is_interior(const Values& args);
    void for_offsets(bool round, const Values& args, const std::function<void(const Values& results)>& visit);

private:
    // Consecutive columns or rows. On a wrapped axis they may run over either end.
    struct Lines {
        Value first;
        Value count;
    };

    Lines lines_near(int axis, Value middle, Value reach, Value half_width);
    [[nodiscard]] bool wraps(int axis) const { return frame_.program.world.topology.axes[axis].edge == Edge::wrap; }

    Frame& frame_;
    Patches& patches_;
};

}  // namespace shoal::lower
