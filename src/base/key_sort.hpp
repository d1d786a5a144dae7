// Sorting by an integer, such as an id, on threads.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "base/partition.hpp"
#include "base/scratch.hpp"

namespace shoal {

template <class T>
struct Keyed {
    std::int64_t key;
    T item;
};

// Ids mostly lie close together, so a count for each value in their range is usually the quickest way.
template <class T>
void sort_pile(std::span<Keyed<T>> pile, std::int64_t lowest, std::uint64_t range, T* out) {
    constexpr std::size_t sparsest_to_count = 32;
    if (range > sparsest_to_count * pile.size()) {
        std::vector<std::pair<std::int64_t, std::size_t>> order(pile.size());
        for (std::size_t n = 0; n < pile.size(); ++n) order[n] = {pile[n].key, n};
        std::ranges::sort(order);
        for (const auto& [key, n] : order) *out++ = pile[n].item;
        return;
    }
    std::vector<std::uint32_t> starts(range + 1);
    for (const Keyed<T>& each : pile) ++starts[each.key - lowest + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Keyed<T>& each : pile) out[starts[each.key - lowest]++] = each.item;
}

// Writes item_at(n) for each n below `size`, in order of key_of(item), which is never negative. It is stable.
template <class T, class ItemAt, class KeyOf>
void sort_by_key(Threads& threads, std::size_t size, T* out, const ItemAt& item_at, const KeyOf& key_of) {
    if (size == 0) return;
    const std::size_t grain = piece_size(size, 8192);
    const std::size_t pieces = (size + grain - 1) / grain;
    std::vector<std::int64_t> lows(pieces);
    std::vector<std::int64_t> highs(pieces);
    threads.parallel_for(pieces, [&](std::size_t piece, int) {
        std::int64_t low = INT64_MAX;
        std::int64_t high = 0;
        for (std::size_t n = piece * grain; n < std::min(size, (piece + 1) * grain); ++n) {
            low = std::min(low, key_of(item_at(n)));
            high = std::max(high, key_of(item_at(n)));
        }
        lows[piece] = low;
        highs[piece] = high;
    });
    const std::int64_t lowest = std::ranges::min(lows);
    const auto span = static_cast<std::uint64_t>(std::ranges::max(highs) - lowest);
    const int shift = static_cast<int>(std::bit_width(span / pieces));

    Scratch<Keyed<T>> dealt(size);
    const std::vector<std::size_t> starts = deal(
        threads, size, (span >> shift) + 1,
        [&](std::size_t n) { return (key_of(item_at(n)) - lowest) >> shift; },
        [&](std::size_t n, std::size_t rank) { dealt[rank] = {key_of(item_at(n)), item_at(n)}; });
    threads.parallel_for(starts.size() - 1, [&](std::size_t pile, int) {
        sort_pile(std::span(dealt).subspan(starts[pile], starts[pile + 1] - starts[pile]),
                  lowest + (static_cast<std::int64_t>(pile) << shift), std::uint64_t{1} << shift,
                  out + starts[pile]);
    });
}

}  // namespace shoal
