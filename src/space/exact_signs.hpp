// The signs of two determinants, with no rounding at all. They are slow, so predicates.hpp tries floating
// point first.
#pragma once

#include "space/plane.hpp"

namespace shoal::space {

// A line that bounds the cell of some centre: the bisector between it and a site, or else a wall.
// The cell's points p, measured from the centre, have 2 (normal . p) <= lift. For a bisector, the normal is
// the offset of the site, and the lift is its squared length.
struct Border {
    Site site;     // for a wall, any point on it
    Steps wall{};  // a wall's outward normal

    [[nodiscard]] bool is_wall() const { return wall != Steps{}; }
};

// The sign of the cross product of the normals.
int exact_cross_sign(const Plane& plane, const Site& centre, const Border& first, const Border& second);

// The sign of the determinant whose rows are each border's normal and lift.
int exact_lifted_sign(const Plane& plane, const Site& centre, const Border& first, const Border& second,
                      const Border& third);

}  // namespace shoal::space
