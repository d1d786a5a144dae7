// Steering verbs: pure functions that say which way an animal wants to go. They draw nothing, keep no
// state, and need no LLVM. Add the result to a velocity, limit the speed, and move.
//
// An animal is anything with a `pos`, and perhaps a `vel`, which may be a std::optional. Each of those is
// two or three numbers: an array, or a struct with `x` and `y` (and `z`).
#pragma once

#include <algorithm>
#include <cmath>
#include <iterator>
#include <span>
#include <vector>

#include "shoal/topology.hpp"

#pragma GCC visibility push(default)
namespace shoal {

struct SchoolOptions {
    double perceive = 0.12;            ///< neighbours are those strictly closer than this,
    std::optional<std::size_t> k;      ///< or, if this is set, the k nearest, however far
    std::optional<double> sep_radius;  ///< only neighbours strictly closer push; 0.45 * perceive if unset
    double sep = 1.5;                  ///< the weights of separation, alignment and cohesion
    double ali = 1;
    double coh = 1;
};

struct Steering {
    Vec steer{};  ///< the weighted sum of the three below, each of which is a unit vector or zero
    Vec sep{};
    Vec ali{};
    Vec coh{};
    std::size_t n = 0;     ///< neighbours
    std::size_t near = 0;  ///< those of them that pushed
};

/// The default `delta`: a - b. For a wrapped world, pass
/// `[&](Vec a, Vec b) { return topology.offset(b, a); }`.
struct Difference {
    Vec operator()(const Vec& a, const Vec& b) const { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
};

namespace detail {

template <class Point>
Vec to_vec(const Point& point) {
    const auto real = [](auto value) { return static_cast<double>(value); };
    if constexpr (requires { point.has_value(); }) {
        return point ? to_vec(*point) : Vec{};
    } else if constexpr (requires { point.z; }) {
        return {real(point.x), real(point.y), real(point.z)};
    } else if constexpr (requires { point.x; }) {
        return {real(point.x), real(point.y), 0};
    } else {
        Vec vec{};
        for (std::size_t a = 0; a < vec.size() && a < std::size(point); ++a) vec[a] = real(point[a]);
        return vec;
    }
}

struct Seen {
    Vec away;  // from the other to the one who steers
    Vec velocity;
    std::size_t index;
};

inline double square_of(const Vec& v) {
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

// Everyone but `self`, who is known by address and not by place, within a squared distance.
template <class Self, class Others, class Delta>
std::vector<Seen> look(const Self& self, const Others& others, const Delta& delta, double square) {
    std::vector<Seen> seen;
    const Vec place = to_vec(self.pos);
    for (const auto& other : others) {
        if (static_cast<const void*>(&other) == &self) continue;
        Seen one{to_vec(delta(place, to_vec(other.pos))), {}, seen.size()};
        if constexpr (requires { other.vel; }) one.velocity = to_vec(other.vel);
        if (square_of(one.away) < square) seen.push_back(one);
    }
    return seen;
}

void keep_nearest(std::vector<Seen>& seen, std::size_t k);
Steering school_with(std::span<const Seen> neighbours, const SchoolOptions& options);
Vec flee_from(std::span<const Seen> threats);
Vec forage_among(std::vector<Seen> food);

inline constexpr double everywhere = std::numeric_limits<double>::infinity();

}  // namespace detail

/// Reynolds' three rules for one animal. `others` may hold `self`. Ties for the kth nearest go to the
/// earlier.
template <class Self, class Others, class Delta = Difference>
    requires requires(Self self) { self.pos; }
Steering school(const Self& self, const Others& others, const SchoolOptions& options = {},
                const Delta& delta = {}) {
    auto seen = detail::look(self, others, delta,
                             options.k ? detail::everywhere : options.perceive * options.perceive);
    if (options.k) detail::keep_nearest(seen, *options.k);
    return detail::school_with(seen, options);
}

/// The unit vector away from the threats, the nearer counting for more. Zero if there are none.
template <class Self, class Others, class Delta = Difference>
Vec flee(const Self& self, const Others& threats, const Delta& delta = {}) {
    return detail::flee_from(detail::look(self, threats, delta, detail::everywhere));
}

/// The unit vector to the nearest food. Zero if there is none.
template <class Self, class Others, class Delta = Difference>
Vec forage(const Self& self, const Others& food, const Delta& delta = {}) {
    return detail::forage_among(detail::look(self, food, delta, detail::everywhere));
}

/// school() for a whole population, through an index and on threads. `velocities` may be empty. The
/// topology's metric chooses the neighbours. Throws InputError if the sizes differ or a position is not
/// finite.
std::vector<Steering> school_all(std::span<const Vec> positions, std::span<const Vec> velocities,
                                 const SchoolOptions& options = {},
                                 const Topology& topology = {.dimensions = 3}, int threads = 0);

}  // namespace shoal
#pragma GCC visibility pop
