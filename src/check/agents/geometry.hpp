// Points and offsets under the world's topology, and the patches that they lie on.
#pragma once

#include <functional>
#include <set>

#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Geometry : Part {
public:
    Geometry(const Foundations& foundations, Faults& faults) : Part(foundations), faults_(faults) {}

    Regs pointer();
    Regs centre_of_patch(Reg patch);
    Reg patch_under(const Regs& point);  // which must be inside the world
    Reg patch_at(const Regs& point);     // or nobody

    // The shortest offset between two points, which may cross a seam.
    Regs offset(const Regs& from, const Regs& to);
    Reg length_of(const Regs& offset);

    // A number that sorts as the length does, but needs no root. It matches space::rank_of().
    Reg rank_of(const Regs& offset);

    // An angle in [0, 360), even where rounding would give 360. NaN stays NaN.
    Reg wrap_degrees(Reg degrees);

    // The same point, within the bounds of each wrapped axis.
    Regs wrap(const Regs& point);

    // Whether a pet could move to the point without meeting an edge. It may cross a seam.
    Reg is_reachable(const Regs& point) { return is_inside(point, Seams::ignored); }

    // Where the edge rules put a point. If they are needed, `on_edge` is told which axes they mirror.
    Regs apply_edges(const Regs& point, const std::function<void(const Regs& mirrored)>& on_edge = {});
    void require_finite(const Regs& position);

private:
    enum class Seams : std::uint8_t { ignored, are_edges };
    Reg is_inside(const Regs& point, Seams seams);

    Faults& faults_;

    std::set<Regs> patch_centres_;  // points that no edge rule can move
};

}  // namespace shoal::check
