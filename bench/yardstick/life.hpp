// Conway's Life on a torus: one byte a cell, rows vectorised by the compiler and shared among threads.
#pragma once

#include <algorithm>

#include "common.hpp"

namespace yardstick {

// Outcome: share of cells alive at the end.
inline Run life(int side, int steps, std::uint64_t seed) {
    const Stopwatch whole;
    Random random(seed);
    std::vector<std::uint8_t> now(static_cast<std::size_t>(side) * side), next(now.size());
    for (std::uint8_t& cell : now) cell = random.unit() < 0.35;
    const double setup_ms = whole.ms();

    for (int step = 0; step < steps; ++step) {
#pragma omp parallel for firstprivate(side)
        for (long y = 0; y < side; ++y) {
            const std::uint8_t* up = &now[(y + side - 1) % side * side];
            const std::uint8_t* row = &now[y * side];
            const std::uint8_t* down = &now[(y + 1) % side * side];
            std::uint8_t* out = &next[y * side];
            const auto rule = [=](int left, int x, int right) {
                const std::uint8_t alive = up[left] + up[x] + up[right] + row[left] + row[right] +
                                           down[left] + down[x] + down[right];
                out[x] = (alive == 3) | ((alive == 2) & row[x]);
            };
            rule(side - 1, 0, 1);
#pragma omp simd
            for (int x = 1; x < side - 1; ++x) rule(x - 1, x, x + 1);
            rule(side - 2, side - 1, 0);
        }
        now.swap(next);
    }
    const double steps_ms = whole.ms() - setup_ms;
    return {setup_ms, steps_ms,
            static_cast<double>(std::ranges::count(now, 1)) / static_cast<double>(now.size())};
}

}  // namespace yardstick
