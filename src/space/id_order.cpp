// A cell holds a few points, and a sort of them would jump in ways that the processor cannot guess. Instead
// each point finds its place by counting those before it that have higher ids, and those after it that have
// lower. That goes on lanes.
#include "space/id_order.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/wide_vectors.hpp"

namespace shoal::space {

std::uint32_t* IdOrder::room_for(std::size_t count) {
    count_ = count;
    if (cells_.size() < count + 2 * margin) {
        cells_.resize(count + 2 * margin);
        points_.resize(cells_.size());
        short_ids_.resize(cells_.size());
        places_.resize(cells_.size());
    }
    return points_.data() + margin;
}

// Ids are cut to 32 bits, so that twice as many fit a vector. It says whether they keep their order.
bool IdOrder::look_up(const Points& all, const std::uint32_t* cells) {
    const std::uint32_t* points = points_.data() + margin;
    std::uint32_t* own_cells = cells_.data() + margin;
    std::int32_t* short_ids = short_ids_.data() + margin;
    const std::int64_t first_id = all.id(points[0]);
    std::uint64_t lost = 0;
    for (std::size_t i = 0, count = count_; i < count; ++i) {
        const std::uint32_t point = points[i];
        const std::int64_t difference = all.id(point) - first_id;
        own_cells[i] = cells[point];
        short_ids[i] = static_cast<std::int32_t>(difference);
        lost |= static_cast<std::uint64_t>(difference - INT32_MIN);
    }
    return lost >> 32 == 0;
}

[[gnu::always_inline]] inline void IdOrder::place_block(std::size_t first) {
    constexpr std::ptrdiff_t steps_at_once = 4;
    const std::uint32_t* cells = cells_.data() + margin + first;
    const std::int32_t* ids = short_ids_.data() + margin + first;
    const auto shares_cell = [&](std::ptrdiff_t lane, std::ptrdiff_t step) {
        return static_cast<int>(cells[lane + step] == cells[lane]);
    };

    std::array<std::int32_t, block> moves{};
    for (std::ptrdiff_t done = 0; std::cmp_less(done, farthest); done += steps_at_once) {
        int goes_on = 0;
#pragma GCC unroll 1  // so that it is this loop that goes on lanes
        for (std::ptrdiff_t lane = 0; std::cmp_less(lane, block); ++lane) {
            for (std::ptrdiff_t n = 1; n <= steps_at_once; ++n) {
                const std::ptrdiff_t step = done + n;
                moves[lane] -= shares_cell(lane, -step) & static_cast<int>(ids[lane - step] > ids[lane]);
                moves[lane] += shares_cell(lane, step) & static_cast<int>(ids[lane + step] < ids[lane]);
            }
            goes_on |=
                shares_cell(lane, -done - steps_at_once - 1) | shares_cell(lane, done + steps_at_once + 1);
        }
        if (goes_on == 0) break;
    }
    std::uint32_t* places = places_.data() + first;
    for (std::size_t lane = 0; lane < block; ++lane)
        places[lane] = static_cast<std::uint32_t>(first + lane) + moves[lane];
}

// A cell of more than n points holds two that are n / 2 apart, the first at a multiple of that.
void IdOrder::sort_crowded_cells(const Points& all, std::size_t more_than, std::uint32_t* sorted) {
    const std::uint32_t* cells = cells_.data() + margin;
    const std::size_t stride = more_than / 2;
    for (std::size_t probe = 0; probe < count_; probe += std::max<std::size_t>(stride, 1)) {
        if (cells[probe] != cells[probe + stride]) continue;
        const auto [begin, end] =
            std::equal_range(cells + probe - std::min(probe, 2 * stride), cells + count_, cells[probe]);
        probe = std::max<std::size_t>(probe, end - cells - std::max<std::size_t>(stride, 1));
        if (std::cmp_less_equal(end - begin, more_than)) continue;
        crowd_.clear();
        for (const std::uint32_t point : std::span(points_).subspan(margin + (begin - cells), end - begin))
            crowd_.emplace_back(all.id(point), point);
        std::ranges::sort(crowd_);
        std::ranges::transform(crowd_, sorted + (begin - cells),
                               [](const auto& entry) { return entry.second; });
    }
}

void IdOrder::write_points(const Points& all, const std::uint32_t* cells, std::uint32_t* sorted) {
    if (count_ == 0) return;
    constexpr std::uint32_t no_cell = UINT32_MAX;
    std::fill_n(cells_.begin(), margin, no_cell);
    std::fill_n(cells_.data() + margin + count_, margin, no_cell);
    if (!look_up(all, cells)) return sort_crowded_cells(all, 0, sorted);

    on_wide_vectors([&] {
        for (std::size_t first = 0; first < count_; first += block) place_block(first);
    });
    // A loop of its own, in which no write waits for its place to be worked out.
    const std::uint32_t* points = points_.data() + margin;
    const std::uint32_t* places = places_.data();
    for (std::size_t i = 0, count = count_; i < count; ++i) sorted[places[i]] = points[i];
    sort_crowded_cells(all, farthest, sorted);
}

}  // namespace shoal::space
