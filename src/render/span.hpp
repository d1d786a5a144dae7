// The part of a straight line that lies within some bounds (Liang and Barsky, 1984).
#pragma once

#include <algorithm>

namespace shoal::render {

// From `start` to `end`, where the line's own ends are 0 and 1.
struct Span {
    double start = 0;
    double end = 1;

    [[nodiscard]] bool is_empty() const { return !(start < end); }

    // Keeps the part in which a coordinate, which goes from `from` to `to`, is between `low` and `high`.
    void keep(double from, double to, double low, double high) {
        if (from == to) {
            if (from < low || from > high) end = start;
            return;
        }
        const double at_low = (low - from) / (to - from);
        const double at_high = (high - from) / (to - from);
        start = std::max(start, std::min(at_low, at_high));
        end = std::min(end, std::max(at_low, at_high));
    }
};

}  // namespace shoal::render
