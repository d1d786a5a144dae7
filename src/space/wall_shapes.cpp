// Rounding could carry a pet through a wall that had no thickness. So a move that would come within half a
// gap of one stops a whole gap short, and a pet is inside a wall only within a quarter of a gap.
#include "space/wall_shapes.hpp"

#include "space/geometry.hpp"

namespace shoal::space {

// A straight part of a move.
struct WallShapes::Leg {
    Vec from;
    Vec direction;  // of length 1
    double length;
};

namespace {

constexpr double gap_for_each_unit = 1e-9;

Vec minus(const Vec& a, const Vec& b) {
    return {a[0] - b[0], a[1] - b[1], 0};
}
Vec times(const Vec& v, double factor) {
    return {v[0] * factor, v[1] * factor, 0};
}
double inner(const Vec& a, const Vec& b) {
    return a[0] * b[0] + a[1] * b[1];
}
double outer(const Vec& a, const Vec& b) {
    return a[0] * b[1] - a[1] * b[0];
}
double largest_part(const Vec& v) {
    return std::max(std::abs(v[0]), std::abs(v[1]));
}

double norm(const Vec& v) {
    const double square = inner(v, v);
    if (std::isnormal(square) || largest_part(v) == 0) return std::sqrt(square);
    const Vec scaled{v[0] / largest_part(v), v[1] / largest_part(v), 0};
    return largest_part(v) * std::sqrt(inner(scaled, scaled));
}

Vec direction_or_east(const Vec& v, double length) {
    return length > 0 ? Vec{v[0] / length, v[1] / length, 0} : Vec{1, 0, 0};
}

Box bounds_of(const WallCircle& circle) {
    const Vec reach{circle.radius, circle.radius, 0};
    return {minus(circle.centre, reach), minus(circle.centre, times(reach, -1))};
}
Box bounds_of(const WallLine& line) {
    return {{std::min(line.from[0], line.to[0]), std::min(line.from[1], line.to[1]), 0},
            {std::max(line.from[0], line.to[0]), std::max(line.from[1], line.to[1]), 0}};
}

WallCircle moved_back(const WallCircle& circle, const Vec& by) {
    return {minus(circle.centre, by), circle.radius};
}
WallLine moved_back(const WallLine& line, const Vec& by) {
    return {minus(line.from, by), minus(line.to, by)};
}

Vec offset_to(const WallCircle& circle, const Vec& point) {
    const Vec outward = minus(point, circle.centre);
    const double distance = norm(outward);
    return times(direction_or_east(outward, distance), circle.radius - distance);
}
Vec offset_to(const WallLine& line, const Vec& point) {
    const Vec span = minus(line.to, line.from);
    const Vec to_start = minus(line.from, point);
    const double square = inner(span, span);
    const double share = square > 0 ? std::clamp(-inner(to_start, span) / square, 0.0, 1.0) : 0;
    return minus(to_start, times(span, -share));
}

// Each of these says how far a ray may go if the shape blocks its first `length`, and is otherwise infinite.
double free_length(const WallCircle& circle, const Vec& from, const Vec& direction, double length,
                   double gap) {
    const Vec to_centre = minus(circle.centre, from);
    const double height = norm(to_centre) - circle.radius;
    if (std::abs(height) > length + gap) return infinity;
    const double along = inner(to_centre, direction);
    const double aside = std::abs(outer(to_centre, direction));
    const auto half_chord = [&](double radius) { return std::sqrt((radius - aside) * (radius + aside)); };

    if (height >= gap / 4) {
        const double radius = circle.radius + gap / 2;
        if (along <= 0 || aside > radius || along - half_chord(radius) > length) return infinity;
        return std::max(along - half_chord(circle.radius + gap), 0.0);
    }
    const auto exit = [&](double radius) {
        return aside < radius ? std::max(along + half_chord(radius), 0.0) : 0;
    };
    const double until_the_wall = exit(circle.radius - gap / 2);
    const bool is_leaving = height > -gap / 4 && until_the_wall == 0;
    return is_leaving || until_the_wall > length ? infinity : exit(circle.radius - gap);
}

// In the line's own axes, its thickness makes it a box.
double free_length(const WallLine& line, const Vec& from, const Vec& direction, double length, double gap) {
    const Vec span = minus(line.to, line.from);
    const double half_span = norm(span) / 2;
    const Vec axis = direction_or_east(span, 2 * half_span);
    const Vec relative = minus(from, line.from);
    const std::array start{inner(relative, axis) - half_span, outer(axis, relative)};
    const std::array rate{inner(direction, axis), outer(axis, direction)};
    const auto entry = [&](double thickness) {
        const std::array reach{half_span + thickness, thickness};
        double enters = 0;
        double leaves = infinity;
        for (int a = 0; a < 2; ++a) {
            if (rate[a] == 0 && std::abs(start[a]) > reach[a]) return infinity;
            if (rate[a] == 0) continue;
            const double side = std::copysign(reach[a], rate[a]);
            enters = std::max(enters, (-side - start[a]) / rate[a]);
            leaves = std::min(leaves, (side - start[a]) / rate[a]);
        }
        return enters <= leaves ? enters : infinity;
    };

    const double height = std::max(std::abs(start[0]) - half_span, std::abs(start[1]));
    if (height < gap / 4) return infinity;
    if (height <= gap / 2) return entry(height / 2) < infinity ? 0 : infinity;
    return entry(gap / 2) <= length ? entry(gap) : infinity;
}

// One axis of a move under its edge rule.
struct Course {
    const Axis& axis;
    double position;
    double rate;

    [[nodiscard]] double share_until_edge() const {
        if (axis.edge == Edge::open || rate == 0) return infinity;
        return std::max(((rate > 0 ? axis.hi : axis.lo) - position) / rate, 0.0);
    }

    void meet_edge() {
        position = (rate > 0) != (axis.edge == Edge::wrap) ? axis.hi : axis.lo;
        if (axis.edge == Edge::clamp) rate = 0;
        if (axis.edge == Edge::bounce) rate = -rate;
    }
};

}  // namespace

template <class Shape>
bool WallShapes::add_images(const Shape& shape, std::vector<Shape> Shapes::* kind) {
    const Box box = bounds_of(shape);
    scale_ = std::max({scale_, largest_part(box.low), largest_part(box.high)});
    const double slack = 2 * gap_for_each_unit * scale_;

    // The laps of each axis that the shape reaches into.
    std::array<double, 2> first{};
    std::array<int, 2> more{};
    Vec lap{};
    for (int a = 0; a < 2; ++a) {
        const Axis& axis = topology_.axes[a];
        if (axis.edge != Edge::wrap) continue;
        lap[a] = axis.length();
        if (box.high[a] - box.low[a] + slack > most_laps * lap[a]) return false;
        first[a] = std::floor((box.low[a] - slack - axis.lo) / lap[a]);
        more[a] = static_cast<int>(std::floor((box.high[a] + slack - axis.lo) / lap[a]) - first[a]);
    }

    const auto margin = [&](int a) { return lap[a] > 0 ? 1 : 0; };
    for (int y = -margin(1); y <= more[1] + margin(1); ++y) {
        for (int x = -margin(0); x <= more[0] + margin(0); ++x) {
            const Shape image = moved_back(shape, {(first[0] + x) * lap[0], (first[1] + y) * lap[1], 0});
            (around_.*kind).push_back(image);
            if (x >= 0 && x <= more[0] && y >= 0 && y <= more[1]) (inside_.*kind).push_back(image);
        }
    }
    return true;
}

bool WallShapes::fit_to(const Topology& topology) {
    topology_ = topology;
    for (int a = 0; a < 2; ++a) {
        const Axis& axis = topology.axes[a];
        if (axis.edge == Edge::wrap) scale_ = std::max({scale_, std::abs(axis.lo), std::abs(axis.hi)});
    }
    return std::ranges::all_of(given_.circles,
                               [&](const auto& each) { return add_images(each, &Shapes::circles); }) &&
           std::ranges::all_of(given_.lines,
                               [&](const auto& each) { return add_images(each, &Shapes::lines); });
}

double WallShapes::length_before_wall(const Leg& leg, double gap) const {
    double least = infinity;
    for (const WallCircle& circle : inside_.circles)
        least = std::min(least, free_length(circle, leg.from, leg.direction, leg.length, gap));
    const double reach = leg.length + 2 * gap;
    for (const WallLine& line : inside_.lines) {
        const Box box = bounds_of(line);
        const double away = std::max({box.low[0] - leg.from[0], leg.from[0] - box.high[0],
                                      box.low[1] - leg.from[1], leg.from[1] - box.high[1]});
        if (away <= reach)
            least = std::min(least, free_length(line, leg.from, leg.direction, leg.length, gap));
    }
    return least;
}

WallStop WallShapes::stop(const Move& move) const {
    std::array<Course, 2> courses{
        {{topology_.axes[0], move.from[0], move.way[0]}, {topology_.axes[1], move.from[1], move.way[1]}}};
    double done = 0;
    for (int edges = 0; edges <= 2 * most_laps_of_a_move; ++edges) {
        const std::array until{courses[0].share_until_edge(), courses[1].share_until_edge()};
        const double share = std::min({until[0], until[1], 1 - done});
        const Vec from{courses[0].position, courses[1].position, 0};
        const Vec rate{courses[0].rate, courses[1].rate, 0};
        const double speed = norm(rate);
        if (speed > 0 && share > 0) {
            const double gap = gap_for_each_unit * std::max(scale_, largest_part(from));
            const double free =
                length_before_wall({from, direction_or_east(rate, speed), speed * share}, gap);
            if (free < infinity) return {move.after(done + free / speed), true};
        }
        if (share == 1 - done) return {move.end};

        done += share;
        for (int a = 0; a < 2; ++a) {
            courses[a].position += courses[a].rate * share;
            if (until[a] == share) courses[a].meet_edge();
        }
    }
    return {.end = move.from, .is_too_long = true};
}

Vec WallShapes::offset_from(const Vec& point) const {
    Vec nearest{infinity, infinity, 0};
    const auto consider = [&](const auto& shape) {
        const Vec offset = offset_to(shape, point);
        if (inner(offset, offset) < inner(nearest, nearest) || std::isinf(nearest[0])) nearest = offset;
    };
    std::ranges::for_each(around_.circles, consider);
    std::ranges::for_each(around_.lines, consider);
    return nearest;
}

}  // namespace shoal::space
