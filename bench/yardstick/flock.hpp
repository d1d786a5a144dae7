// Staged flocking on a torus, tuned by hand: columns sorted by cell, threads over rows of cells,
// and one vector lane per asking bird. Each lane adds its neighbours in the order a scalar loop
// would, so the result does not depend on the lane count or the thread count.
#pragma once

#include <omp.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

#include "common.hpp"

namespace yardstick {

#if defined(LANES)
inline constexpr int lanes = LANES;
#elif defined(__AVX512F__)
inline constexpr int lanes = 8;
#else
inline constexpr int lanes = 4;
#endif

class Flock {
public:
    Flock(int birds, double side, double vision, std::uint64_t seed)
        : count_(birds),
          side_(side),
          vision_(vision),
          cells_(static_cast<int>(side / vision)),
          moved_(birds),
          sorted_(birds),
          cell_of_moved_(birds),
          column_of_sorted_(birds),
          first_(static_cast<std::size_t>(cells_) * cells_ + 1) {
        Random random(seed);
        for (int i = 0; i < birds; ++i) {
            const double angle = random.unit() * 2 * std::numbers::pi;
            moved_.x[i] = random.unit() * side;
            moved_.y[i] = random.unit() * side;
            moved_.vx[i] = std::cos(angle);
            moved_.vy[i] = std::sin(angle);
            moved_.id[i] = i;
        }
    }

    void step() {
        sort_by_cell();
        long pairs = 0;
#pragma omp parallel for schedule(dynamic, 4) reduction(+ : pairs)
        for (int row = 0; row < cells_; ++row) {
            const long end = first_[(row + 1L) * cells_];
            for (long i = first_[static_cast<long>(row) * cells_]; i < end; i += lanes) {
                pairs += steer(row, i, static_cast<int>(std::min<long>(lanes, end - i)));
            }
        }
        pairs_ = pairs;
    }

    double mean_neighbours() const { return static_cast<double>(pairs_) / count_; }

private:
    using Reals = double __attribute__((vector_size(8 * lanes)));
    using Mask = long __attribute__((vector_size(8 * lanes)));

    // Padded, so a full vector can be loaded at the last bird.
    struct Columns {
        explicit Columns(int n) : x(n + lanes), y(n + lanes), vx(n + lanes), vy(n + lanes), id(n + lanes) {}
        std::vector<double> x, y, vx, vy;
        std::vector<std::uint32_t> id;
    };

    static Reals load(const double* from) {
        Reals values;
        std::memcpy(&values, from, sizeof values);
        return values;
    }
    static Reals all(double value) { return value - Reals{}; }
    static Reals keep(Mask mask, Reals values) {
        return std::bit_cast<Reals>(mask & std::bit_cast<Mask>(values));
    }

    // A stable counting sort; each thread owns a band of cells.
    void sort_by_cell() {
        const double scale = cells_ / side_;
        const auto along = [&](double v) { return std::min(cells_ - 1, static_cast<int>(v * scale)); };
        std::vector<std::uint32_t> band_size(omp_get_max_threads() + 1);
#pragma omp parallel
        {
#pragma omp for
            for (int i = 0; i < count_; ++i)
                cell_of_moved_[i] = along(moved_.y[i]) * cells_ + along(moved_.x[i]);

            const std::size_t band = omp_get_thread_num(), bands = omp_get_num_threads();
            const std::uint32_t low = (first_.size() - 1) * band / bands;
            const std::uint32_t width = (first_.size() - 1) * (band + 1) / bands - low;
            std::uint32_t* next = &first_[low + 1];
            std::fill_n(next, width, 0);
            std::uint32_t mine = 0;
            for (const std::uint32_t cell : cell_of_moved_) {
                if (cell - low < width) ++next[cell - low], ++mine;
            }
            band_size[band + 1] = mine;
#pragma omp barrier
            std::uint32_t at = 0;
            for (std::size_t b = 0; b <= band; ++b) at += band_size[b];
            for (std::uint32_t c = 0; c < width; ++c) at += std::exchange(next[c], at);
            for (int i = 0; i < count_; ++i) {
                const std::uint32_t c = cell_of_moved_[i] - low;
                if (c >= width) continue;
                const std::uint32_t to = next[c]++;
                sorted_.x[to] = moved_.x[i];
                sorted_.y[to] = moved_.y[i];
                sorted_.vx[to] = moved_.vx[i];
                sorted_.vy[to] = moved_.vy[i];
                sorted_.id[to] = moved_.id[i];
                column_of_sorted_[to] = along(moved_.x[i]);
            }
        }
    }

    // Calls visit(begin, end, shift_x, shift_y) for each contiguous run of birds around columns [left,
    // right].
    template <class Visit>
    void for_each_run(int row, int left, int right, Visit visit) const {
        for (int r = row - 1; r <= row + 1; ++r) {
            const double shift_y = r < 0 ? -side_ : r == cells_ ? side_ : 0;
            const std::uint32_t* first = &first_[static_cast<long>(r < 0         ? cells_ - 1
                                                                   : r == cells_ ? 0
                                                                                 : r) *
                                                 cells_];
            if (left == 0) visit(first[cells_ - 1], first[cells_], -side_, shift_y);
            visit(first[std::max(left - 1, 0)], first[std::min(right + 2, cells_)], 0.0, shift_y);
            if (right == cells_ - 1) visit(first[0], first[1], side_, shift_y);
        }
    }

    // Moves `active` birds from slot i on, and returns how many neighbours they saw.
    long steer(int row, long i, int active) {
        const double *xs = sorted_.x.data(), *ys = sorted_.y.data(), *vxs = sorted_.vx.data(),
                     *vys = sorted_.vy.data();
        Reals x = load(xs + i), y = load(ys + i);
        Reals cohere_x{}, cohere_y{}, match_x{}, match_y{}, apart_x{}, apart_y{};
        Mask seen{}, slot{};
        for (int lane = 0; lane < lanes; ++lane) slot[lane] = i + lane;
        const double vision_squared = vision_ * vision_;

        for_each_run(
            row, column_of_sorted_[i], column_of_sorted_[i + active - 1],
            [&](long begin, long end, double shift_x, double shift_y) {
                for (long j = begin; j < end; ++j) {
                    const Reals dx = xs[j] - x + shift_x, dy = ys[j] - y + shift_y, d2 = dx * dx + dy * dy;
                    const Mask near = (d2 <= vision_squared) & (slot != j), close = near & (d2 < 1.0);
                    seen -= near;
                    cohere_x += keep(near, dx), cohere_y += keep(near, dy);
                    match_x += keep(near, all(vxs[j])), match_y += keep(near, all(vys[j]));
                    apart_x -= keep(close, dx), apart_y -= keep(close, dy);
                }
            });

        const Reals n = __builtin_convertvector(seen - (seen == 0), Reals);
        Reals vx = (load(vxs + i) + (cohere_x * 0.03 + apart_x * 0.015 + match_x * 0.05) / n) / 2;
        Reals vy = (load(vys + i) + (cohere_y * 0.03 + apart_y * 0.015 + match_y * 0.05) / n) / 2;
        Reals length = vx * vx + vy * vy;
        for (int lane = 0; lane < lanes; ++lane) length[lane] = std::sqrt(length[lane]);
        vx /= length, vy /= length;
        x += vx, y += vy;
        x += keep(x < 0.0, all(side_)) - keep(x >= side_, all(side_));
        y += keep(y < 0.0, all(side_)) - keep(y >= side_, all(side_));

        long pairs = 0;
        const auto store = [&](int width) {
            for (int lane = 0; lane < width; ++lane) pairs += seen[lane];
            std::memcpy(&moved_.x[i], &x, 8 * width), std::memcpy(&moved_.y[i], &y, 8 * width);
            std::memcpy(&moved_.vx[i], &vx, 8 * width), std::memcpy(&moved_.vy[i], &vy, 8 * width);
            std::memcpy(&moved_.id[i], &sorted_.id[i], 4 * width);
        };
        active == lanes ? store(lanes) : store(active);  // the constant width compiles to vector stores
        return pairs;
    }

    int count_;
    double side_, vision_;
    int cells_;  // per axis; at least 3
    Columns moved_, sorted_;
    std::vector<std::uint32_t> cell_of_moved_, column_of_sorted_, first_;
    long pairs_ = 0;
};

}  // namespace yardstick
