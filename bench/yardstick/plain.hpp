// What the plain models share.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "common.hpp"

namespace yardstick {

// The patches of a square torus that lie within a radius of one of them, that one included.
class Disc {
public:
    Disc(int side, int radius) : side_(side) {
        for (int dy = -radius; dy <= radius; ++dy) {
            for (int dx = -radius; dx <= radius; ++dx) {
                if (dx * dx + dy * dy <= radius * radius) offsets_.emplace_back(dx, dy);
            }
        }
    }

    template <class Visit>
    void around(int place, Visit visit) const {
        const int x = place % side_, y = place / side_;
        for (const auto& [dx, dy] : offsets_) visit(wrap(y + dy) * side_ + wrap(x + dx), dx * dx + dy * dy);
    }

private:
    int wrap(int n) const { return n < 0 ? n + side_ : n >= side_ ? n - side_ : n; }

    int side_;
    std::vector<std::pair<int, int>> offsets_;
};

inline std::vector<int> numbers_below(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

// The patches of a square torus.
struct Torus {
    int side;

    [[nodiscard]] int size() const { return side * side; }
    [[nodiscard]] int wrap(int n) const { return n < 0 ? n + side : n >= side ? n - side : n; }

    // The first four ways share an edge with the patch, and the others a corner.
    [[nodiscard]] int beside(int place, int way) const {
        constexpr std::array dx{1, -1, 0, 0, 1, 1, -1, -1};
        constexpr std::array dy{0, 0, 1, -1, 1, -1, 1, -1};
        return wrap(place / side + dy[way]) * side + wrap(place % side + dx[way]);
    }
};

struct Point {
    double x;
    double y;
};

// Points on a continuous square torus, in a bucket for each cell.
class Buckets {
public:
    Buckets(double side, double cell_size)
        : side_(side), cells_{static_cast<int>(side / cell_size)}, buckets_(cells_.size()) {}

    void add(int item, Point at) { bucket(at).push_back(item); }
    void remove(int item, Point at) { std::erase(bucket(at), item); }
    void move(int item, Point from, Point to) {
        if (&bucket(from) == &bucket(to)) return;
        remove(item, from);
        add(item, to);
    }

    // Visits the items that are at most that many cells away.
    template <class Visit>
    void around(Point at, int rings, Visit visit) const {
        for (int row = along(at.y) - rings; row <= along(at.y) + rings; ++row) {
            for (int column = along(at.x) - rings; column <= along(at.x) + rings; ++column) {
                for (const int item : buckets_[cells_.wrap(row) * cells_.side + cells_.wrap(column)])
                    visit(item);
            }
        }
    }

    [[nodiscard]] Point anywhere(Random& random) const {
        return {random.unit() * side_, random.unit() * side_};
    }
    [[nodiscard]] Point moved(Point from, Point by) const {
        return {wrap(from.x + by.x), wrap(from.y + by.y)};
    }
    [[nodiscard]] Point offset(Point from, Point to) const {
        return {shortest(to.x - from.x), shortest(to.y - from.y)};
    }
    [[nodiscard]] double squared_distance(Point from, Point to) const {
        const Point way = offset(from, to);
        return way.x * way.x + way.y * way.y;
    }

private:
    [[nodiscard]] int along(double value) const {
        return std::min(cells_.side - 1, static_cast<int>(value * cells_.side / side_));
    }
    [[nodiscard]] double wrap(double value) const {
        return value < 0 ? value + side_ : value >= side_ ? value - side_ : value;
    }
    [[nodiscard]] double shortest(double gap) const {
        return gap > side_ / 2 ? gap - side_ : gap < -side_ / 2 ? gap + side_ : gap;
    }
    std::vector<int>& bucket(Point at) { return buckets_[along(at.y) * cells_.side + along(at.x)]; }

    double side_;
    Torus cells_;
    std::vector<std::vector<int>> buckets_;
};

// Times what happens after it is made, and then what happens after begin_steps().
class Timer {
public:
    void begin_steps() { setup_ms_ = whole_.ms(); }
    void end_steps() { steps_ms_ = whole_.ms() - setup_ms_; }
    [[nodiscard]] Run with_outcome(double outcome) const { return {setup_ms_, steps_ms_, outcome}; }

private:
    Stopwatch whole_;
    double setup_ms_ = 0;
    double steps_ms_ = 0;
};

}  // namespace yardstick
