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
    Value is_interior(Value reach, Value patch);
    void for_offsets(bool round, const Values& args, const Visit& visit);
    void count_offsets(const Values& args, const Visit& visit);

private:
    // Consecutive columns or rows. On a wrapped axis they may run over either end.
    struct Lines {
        Value first;
        Value count;
    };

    using VisitRow = std::function<void(Value middle_patch, Value dy, Value half_width)>;

    void for_rows(bool round, const Values& args, const VisitRow& visit);
    Lines lines_near(int axis, Value middle, Value reach, Value half_width);
    [[nodiscard]] bool wraps(int axis) const { return frame_.program.world.topology.axes[axis].edge == Edge::wrap; }

    Frame& frame_;
    Patches& patches_;
};

}  // namespace shoal::lower
