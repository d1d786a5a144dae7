#include "space/strip_index.hpp"

#include <cstring>
#include <utility>

namespace shoal::space {
namespace {

// It works in blocks of a fixed size, so that the loop ends at a point that the processor can predict.
void shift_starts(std::uint32_t* starts, std::ptrdiff_t count, std::int32_t by) {
    constexpr std::int32_t at_once = 32;
    for (auto left = static_cast<std::int32_t>(count); left > 0; left -= at_once, starts += at_once) {
        for (std::int32_t i = 0; i < at_once; ++i) starts[i] += i < left ? by : 0;
    }
}

}  // namespace

[[gnu::always_inline]] inline StripIndex::Cell StripIndex::cell_at(const Vec& position) const {
    std::size_t row = grid_.cell_along(1, position[1]);
    if (grid_.dimensions() == 3)
        row += std::size_t{1} * grid_.cell_along(2, position[2]) * grid_.axis(1).cells;
    const auto column = static_cast<std::uint32_t>(grid_.cell_along(0, position[0]));
    return {start_index(row, column), column};
}

void StripIndex::build(const Grid& grid, const Points& points) {
    grid_ = grid;
    const std::uint32_t columns = grid.axis(0).cells;
    view_.x = grid.view(0);
    view_.y = grid.view(1);
    view_.row_stride = columns + strip_extras * ((columns + strip_cells - 1) / strip_cells);
    const std::size_t entries = grid.rows() * view_.row_stride;
    starts_.resize(entries + strip_cells);
    std::ranges::fill(starts_, 0U);
    cell_of_.resize(points.size);
    std::uint32_t* starts = starts_.data();
    Cell* cell_of = cell_of_.data();
    for (std::size_t i = 0; i < points.size; ++i) cell_of[i] = cell_at(points.at(i));
    for (std::size_t i = 0; i < points.size; ++i) starts[cell_of[i].start] += points.is_dead(i) ? 0 : 1;

    // Each cell's entry holds its end for now; filling it backwards leaves its start.
    std::uint32_t place = 0;
    for (std::uint32_t* entry = starts; entry != starts + entries;) {
        for (std::uint32_t column = 0; column < columns; column += strip_cells) {
            const std::uint32_t first = place;
            for (const std::uint32_t* end = entry + cells_left(column); entry <= end; ++entry)
                *entry = place += *entry;
            *entry++ = place += (place - first) / 4 + 2;
        }
    }
    points_.resize(place + copy_block);
    std::uint32_t* sorted = points_.data();
    for (std::size_t i = points.size; i-- > 0;) {
        if (!points.is_dead(i)) sorted[--starts[cell_of[i].start]] = static_cast<std::uint32_t>(i);
    }
    view_.starts = starts;
    view_.points = sorted;
    view_.capacity_needed = std::ssize(cell_of_) + copy_block;
}

void StripIndex::add(const Vec& position) {
    cell_of_.push_back(cell_at(position));
    ++view_.capacity_needed;
    insert(static_cast<std::uint32_t>(cell_of_.size() - 1), cell_of_.back());
}

void StripIndex::move(std::uint32_t point, const Vec& position) {
    const Cell cell = cell_at(position);
    if (cell.start == cell_of_[point].start) return;
    remove(point);
    insert(point, cell_of_[point] = cell);
}

void StripIndex::insert(std::uint32_t point, Cell cell) {
    std::uint32_t* start = &starts_[cell.start];
    std::uint32_t* end = start + cells_left(cell.column);
    if (end[0] == end[1]) relocate(start - cell.column % strip_cells, end);
    std::uint32_t* all = points_.data();
    std::uint32_t* place = std::lower_bound(all + start[0], all + start[1], point);
    std::copy_backward(place, all + *end, all + *end + 1);
    *place = point;
    shift_starts(start + 1, end - start, 1);
}

void StripIndex::remove(std::uint32_t point) {
    const Cell cell = cell_of_[point];
    std::uint32_t* start = &starts_[cell.start];
    const std::uint32_t* end = start + cells_left(cell.column);
    std::uint32_t* all = points_.data();
    std::uint32_t* place = std::lower_bound(all + start[0], all + start[1] - 1, point);
    std::copy(place + 1, all + *end, place);
    shift_starts(start + 1, end - start, -1);
}

void StripIndex::relocate(std::uint32_t* strip, std::uint32_t* end) {
    const std::uint32_t size = *end - *strip;
    const auto home = static_cast<std::uint32_t>(points_.size()) - copy_block;
    const std::uint32_t room = 2 * size + copy_block;
    points_.resize(home + room + copy_block);
    view_.points = points_.data();
    std::copy_n(&points_[*strip], size, &points_[home]);
    const std::uint32_t shift = home - *strip;
    for (; strip <= end; ++strip) *strip += shift;
    end[1] = home + room;
}

std::uint32_t* StripIndex::copy_points(const CellBox& box, std::uint32_t* out) const {
    const std::uint32_t* starts = view_.starts;
    const std::uint32_t* points = view_.points;
    grid_.for_each_stretch(box, [&](std::size_t row, std::uint32_t first, std::uint32_t end) {
        do {
            const std::uint32_t stop = std::min(end, (first / strip_cells + 1) * strip_cells);
            const std::uint32_t* start = starts + start_index(row, first);
            const std::uint32_t* from = points + start[0];
            const std::uint32_t count = start[stop - first] - start[0];
            std::memcpy(out, from, copy_block * sizeof *out);
            if (count > copy_block) std::memcpy(out, from, count * sizeof *out);
            out += count;
            first = stop;
        } while (first < end);
    });
    return out;
}

}  // namespace shoal::space
