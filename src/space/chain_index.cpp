#include "space/chain_index.hpp"

#include <algorithm>
#include <utility>

namespace shoal::space {

[[gnu::always_inline]] inline ChainIndex::Spot ChainIndex::spot_of(const Vec& position) const {
    std::array<std::int32_t, 2> cell{};
    bool is_central = true;
    for (int a = 0; a < 2; ++a) {
        const double origin = grid_.axis(a).origin;
        cell[a] = static_cast<std::int32_t>(position[a] - origin);  // pets never leave a patch world
        const double edge = origin + cell[a];
        cell[a] -= static_cast<int>(edge > position[a]);  // the subtraction may have rounded up
        is_central &= position[a] == edge + 0.5;
    }
    const auto [column, row] = cell;
    return {static_cast<std::uint32_t>(row * view_.row_stride + column), !is_central};
}

void ChainIndex::lay_out(const Grid& grid) {
    grid_ = grid;
    const std::int32_t stride = grid.axis(0).cells;
    const std::size_t padding = chain_rings * (std::size_t{1} + stride);
    padded_heads_.assign(grid.cells() + 2 * padding, end);
    heads_ = padded_heads_.data() + padding;
    spots_.clear();
    rings_.clear();
    ring_columns_.clear();
    for (std::int32_t ring = 1; ring <= chain_rings; ++ring) {
        for (std::int32_t along = -ring; along < ring; ++along) {
            const std::int32_t top = ring * stride + along;
            const std::int32_t left = along * stride - ring;
            rings_.insert(rings_.end(), {top, -top, left, -left});
            ring_columns_.insert(ring_columns_.end(), {along, -along, -ring, ring});
        }
    }
    view_.row_stride = stride;
    view_.heads = heads_;
    view_.rings = rings_.data();
    view_.ring_columns = ring_columns_.data();
}

// A sparse breed pays for its own pets, and not for all the patches.
void ChainIndex::clear() {
    constexpr std::size_t cleared_for_one_store = 8;
    if (spots_.size() * cleared_for_one_store > grid_.cells()) {
        std::ranges::fill(padded_heads_, end);
    } else {
        for (const Spot spot : spots_) heads_[spot.cell] = end;
    }
}

void ChainIndex::build(const Grid& grid, const Points& points) {
    if (heads_ == nullptr || !(grid_ == grid)) lay_out(grid);
    clear();
    next_.resize(points.size);
    previous_.resize(points.size);
    spots_.resize(points.size);
    for (std::size_t i = 0; i < points.size; ++i) spots_[i] = spot_of(points.at(i));

    // Going backwards, each point becomes the first of its chain. A point that is alone is also the last.
    std::int64_t irregular = 0;
    for (auto point = static_cast<std::int32_t>(points.size); point-- > 0;) {
        if (points.is_dead(point)) continue;
        const std::int32_t second = std::exchange(heads_[spots_[point].cell], point);
        next_[point] = second;
        previous_[point] = point;
        previous_[point] = std::exchange(previous_[std::max(second, point)], point);
        irregular += static_cast<int>(second != end) + static_cast<int>(spots_[point].off_centre);
    }
    view_.irregular = irregular;
    view_.next = next_.data();
    view_.capacity_needed = std::ssize(spots_) + copy_block;
}

void ChainIndex::add(const Vec& position) {
    spots_.push_back(spot_of(position));
    next_.push_back(end);
    previous_.push_back(end);
    view_.next = next_.data();
    ++view_.capacity_needed;
    link(static_cast<std::int32_t>(spots_.size() - 1));
}

void ChainIndex::move(std::uint32_t point, const Vec& position) {
    const Spot spot = spot_of(position);
    if (spot.cell == spots_[point].cell && spot.off_centre == spots_[point].off_centre) return;
    unlink(static_cast<std::int32_t>(point));
    spots_[point] = spot;
    link(static_cast<std::int32_t>(point));
}

void ChainIndex::remove(std::uint32_t point) {
    unlink(static_cast<std::int32_t>(point));
}

void ChainIndex::link(std::int32_t point) {
    std::int32_t& head = heads_[spots_[point].cell];
    view_.irregular += static_cast<int>(head != end) + static_cast<int>(spots_[point].off_centre);
    if (head == end || point < head) {
        previous_[point] = head == end ? point : std::exchange(previous_[head], point);
        next_[point] = std::exchange(head, point);
        return;
    }
    std::int32_t before = previous_[head];
    while (before > point) before = previous_[before];
    const std::int32_t after = std::exchange(next_[before], point);
    next_[point] = after;
    previous_[point] = before;
    previous_[after == end ? head : after] = point;
}

void ChainIndex::unlink(std::int32_t point) {
    std::int32_t& head = heads_[spots_[point].cell];
    const std::int32_t after = next_[point];
    previous_[after == end ? head : after] = previous_[point];
    (point == head ? head : next_[previous_[point]]) = after;
    view_.irregular -= static_cast<int>(head != end) + static_cast<int>(spots_[point].off_centre);
}

std::uint32_t* ChainIndex::copy_points(const CellBox& box, std::uint32_t* out) const {
    grid_.for_each_stretch(box, [&](std::size_t row, std::int32_t first, std::int32_t stop) {
        const std::int32_t* heads = heads_ + row * view_.row_stride;
        for (std::int32_t column = first; column < stop; ++column) {
            if (is_one_per_patch()) {
                *out = heads[column];
                out += heads[column] != end ? 1 : 0;
                continue;
            }
            for (std::int32_t point = heads[column]; point != end; point = next_[point]) *out++ = point;
        }
    });
    return out;
}

}  // namespace shoal::space
