// Dealing items out on threads, with the same result on any number of them.
#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "base/threads.hpp"

namespace shoal {

// How many items to put in a piece, so that a table with a row for each piece stays small.
inline std::size_t piece_size(std::size_t items, std::size_t at_least) {
    constexpr std::size_t most_pieces = 512;
    return std::max(task_size(at_least), items / most_pieces + 1);
}

// A stable counting sort of the items [0, size). It calls place(item, rank) for each, and gives the first
// rank of each pile and then the size.
template <class PileOf, class Place>
std::vector<std::size_t> deal(Threads& threads, std::size_t size, std::size_t piles, const PileOf& pile_of,
                              const Place& place) {
    const std::size_t grain = piece_size(size, 8192);
    const std::size_t pieces = (size + grain - 1) / grain;
    std::vector<std::size_t> next(pieces * piles);
    const auto for_each_item = [&](const auto& visit) {
        threads.parallel_for(pieces, [&](std::size_t piece, int) {
            std::size_t* own = &next[piece * piles];
            for (std::size_t item = piece * grain; item < std::min(size, (piece + 1) * grain); ++item)
                visit(item, own[pile_of(item)]++);
        });
    };
    for_each_item([](std::size_t, std::size_t) {});

    std::vector<std::size_t> starts(piles + 1);
    std::size_t rank = 0;
    for (std::size_t pile = 0; pile < piles; ++pile) {
        for (std::size_t piece = 0; piece < pieces; ++piece)
            rank += std::exchange(next[piece * piles + pile], rank);
        starts[pile + 1] = rank;
    }
    for_each_item(place);
    return starts;
}

// Appends value_of(item) for each of the items [0, size) that is kept, in order.
template <class Vector, class IsKept, class ValueOf>
void append_if(Threads& threads, std::size_t size, Vector& out, IsKept is_kept, ValueOf value_of) {
    const std::size_t grain = piece_size(size, 32768);
    const std::size_t pieces = (size + grain - 1) / grain;

    // Each item is written, and the next overwrites it unless it is kept, so that the loop has no jump to
    // guess. It gives the next rank.
    const auto put = [is_kept, value_of](auto* values, std::size_t rank, std::size_t item) {
        values[rank] = value_of(item);
        return rank + (is_kept(item) ? 1 : 0);
    };
    if (pieces <= 1) {
        std::size_t rank = out.size();
        out.resize(rank + size);
        auto* values = out.data();
        const auto own_put = put;  // which no store can alias
        for (std::size_t item = 0; item < size; ++item) rank = own_put(values, rank, item);
        return out.resize(rank);
    }

    std::vector<std::size_t> starts(pieces + 1, out.size());
    threads.parallel_for(pieces, [&](std::size_t piece, int) {
        std::uint32_t kept = 0;
        for (std::size_t item = piece * grain; item < std::min(size, (piece + 1) * grain); ++item)
            kept += is_kept(item) ? 1 : 0;
        starts[piece + 1] = kept;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    out.resize(starts.back());
    threads.parallel_for(pieces, [&](std::size_t piece, int) {
        auto* values = out.data();
        std::size_t item = piece * grain;
        for (std::size_t rank = starts[piece], end = starts[piece + 1]; rank < end;)
            rank = put(values, rank, item++);
    });
}

}  // namespace shoal
