// Exact answers about sites. Each is worked out in floating point with a bound on its error, and again in
// integers only if the bound leaves its sign in doubt. An overflow fails every comparison, and so is a doubt.
#pragma once

#include "space/exact_signs.hpp"

namespace shoal::space {

// As a share of the size of its terms, no formula here errs by more than 19 roundings. This allows 32.
inline constexpr double rounding_bound = 0x1p-48;

// Added to the sizes in a bound, so that it also covers what underflow loses.
inline constexpr double underflow_bound = 1e-90;

inline double cross(const Vec2& a, const Vec2& b) {
    return a[0] * b[1] - a[1] * b[0];
}

inline double cross_error(const Vec2& a, const Vec2& b) {
    return rounding_bound * (std::abs(a[0] * b[1]) + std::abs(a[1] * b[0])) + 1e-300;
}

inline double squared_length(const Vec2& a) {
    return a[0] * a[0] + a[1] * a[1];
}

// 1 if a, b and c go anticlockwise, -1 if they go clockwise, and 0 if they are on a line.
inline int orientation(const Plane& plane, const Site& a, const Site& b, const Site& c) {
    const Vec2 to_b = plane.offset(a, b);
    const Vec2 to_c = plane.offset(a, c);
    const double area = cross(to_b, to_c);
    if (std::abs(area) > cross_error(to_b, to_c)) [[likely]]
        return area > 0 ? 1 : -1;
    return exact_cross_sign(plane, a, {b}, {c});
}

// 1 if `point` is inside the circle through a, b and c, -1 if it is outside, and 0 if it is on it. The sign
// is reversed if they go clockwise.
inline int in_circle(const Plane& plane, const Site& a, const Site& b, const Site& c, const Site& point) {
    const Vec2 to_a = plane.offset(point, a);
    const Vec2 to_b = plane.offset(point, b);
    const Vec2 to_c = plane.offset(point, c);
    const double lift_a = squared_length(to_a);
    const double lift_b = squared_length(to_b);
    const double lift_c = squared_length(to_c);
    const double inside =
        lift_a * cross(to_b, to_c) + lift_b * cross(to_c, to_a) + lift_c * cross(to_a, to_b);

    // The terms of a cross product are at most the mean of the two lifts.
    const double size_a = lift_a + underflow_bound;
    const double size_b = lift_b + underflow_bound;
    const double size_c = lift_c + underflow_bound;
    const double error = rounding_bound * (size_a * (size_b + size_c) + size_b * size_c);
    if (std::abs(inside) > error) [[likely]]
        return inside > 0 ? 1 : -1;
    return exact_lifted_sign(plane, point, {a}, {b}, {c});
}

// At least the squared diameter of the circle through the origin, a and b. It is infinite unless they
// surely go anticlockwise.
inline double squared_diameter_bound(const Vec2& a, const Vec2& b) {
    const double least_area = cross(a, b) - cross_error(a, b);
    if (!(least_area > 0)) return infinity;
    const double size_a = squared_length(a) + underflow_bound;
    const double size_b = squared_length(b) + underflow_bound;

    // The second term covers the digits that cancel in the third side.
    const double size_between =
        squared_length({a[0] - b[0], a[1] - b[1]}) + rounding_bound * (size_a + size_b);
    const double per_area = (1 + rounding_bound) / least_area;
    return (size_a * per_area) * (size_b * per_area) * size_between;
}

}  // namespace shoal::space
