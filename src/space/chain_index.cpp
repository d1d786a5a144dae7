#include "space/chain_index.hpp"

#include <algorithm>
#include <utility>

#include "base/wide_vectors.hpp"

namespace shoal::space {

// Pets never leave a patch world.
[[gnu::always_inline]] inline std::uint32_t ChainIndex::patch_under(double x, double y) const {
    const auto along = [&](int a, double value) {
        const double origin = grid_.axis(a).origin;
        const auto cell = static_cast<std::int32_t>(value - origin);
        return cell - (is_rounded_up<double>(origin, cell, value) ? 1 : 0);
    };
    return along(1, y) * grid_.axis(0).cells + along(0, x);
}

// A sparse breed pays for its own pets, and not for all the patches.
void ChainIndex::clear(const Grid& grid) {
    constexpr std::size_t cleared_for_one_store = 16;
    if (heads_ != nullptr && grid_ == grid && links_.size() * cleared_for_one_store < grid.cells()) {
        for (const ChainLink& link : links_) heads_[link.patch] = end;
        return;
    }
    grid_ = grid;
    padded_heads_.resize(grid.cells() + 1);
    std::ranges::fill(padded_heads_, end);  // which becomes a memset, unlike assign()
    view_.heads = heads_ = padded_heads_.data() + 1;
}

void ChainIndex::build(const Grid& grid, const Points& points) {
    clear(grid);
    links_.resize(points.size);
    ChainLink* links = links_.data();

    // This pass goes on lanes, and the next then waits for no conversion.
    on_wide_vectors([&] {
#pragma GCC unroll 1  // which keeps the vectors short, and so leaves few points over
        for (std::size_t point = 0, size = points.size; point < size; ++point)
            links[point].patch = patch_under(points.axes[0][point], points.axes[1][point]);
    });

    // Going backwards, each point becomes the first of its chain. A point that is alone is also the last.
    for (auto point = static_cast<std::int32_t>(points.size); point-- > 0;) {
        std::int32_t& head = heads_[links[point].patch];
        const std::int32_t second = head;
        // A mask spares a jump.
        const std::int32_t if_dead = -static_cast<std::int32_t>(points.is_dead(point));
        links[point].next = second;
        links[point].previous = point;
        head = point + ((second - point) & if_dead);
        const std::int32_t follower = std::max(second | if_dead, point);
        links[point].previous = std::exchange(links[follower].previous, point);
    }
    view_.links = links;
}

void ChainIndex::add(const Vec& position) {
    links_.push_back({.patch = patch_under(position[0], position[1])});
    view_.links = links_.data();
    link(static_cast<std::int32_t>(links_.size() - 1));
}

void ChainIndex::move(std::uint32_t point, const Vec& position) {
    const std::uint32_t patch = patch_under(position[0], position[1]);
    if (patch == links_[point].patch) return;
    __builtin_prefetch(heads_ + patch);
    remove(point);
    links_[point].patch = patch;
    link(static_cast<std::int32_t>(point));
}

// Whether a point has others before or after it is chance, so this chooses addresses and does not jump.
void ChainIndex::remove(std::uint32_t point) {
    const ChainLink own = links_[point];
    std::int32_t& head = heads_[own.patch];
    const std::array<std::int32_t, 2> followers{own.next, head};
    const std::array<std::int32_t*, 2> pointers_to_it{&links_[own.previous].next, &head};
    const bool is_first = std::cmp_equal(point, head);
    links_[followers[own.next == end ? 1 : 0]].previous = own.previous;
    *pointers_to_it[is_first ? 1 : 0] = own.next;
}

void ChainIndex::link(std::int32_t point) {
    ChainLink& own = links_[point];
    std::int32_t& head = heads_[own.patch];
    if (static_cast<std::uint32_t>(point) < static_cast<std::uint32_t>(head)) {  // or the chain is empty
        own.previous = point;
        own.previous = std::exchange(links_[std::max(head, point)].previous, point);
        own.next = std::exchange(head, point);
        return;
    }
    std::int32_t before = links_[head].previous;
    while (before > point) before = links_[before].previous;
    own.previous = before;
    own.next = std::exchange(links_[before].next, point);
    links_[own.next == end ? head : own.next].previous = point;
}

}  // namespace shoal::space
