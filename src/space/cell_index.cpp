// A counting sort in two passes: into bands of cells, and then each band by itself, in cache.
#include "space/cell_index.hpp"

#include <numeric>
#include <utility>

#include "base/wide_vectors.hpp"
#include "space/id_order.hpp"

namespace shoal::space {
namespace {

constexpr std::size_t points_per_task = 4096;
constexpr std::size_t most_tasks = 512;

// A cell's band is its number, shifted right by this much.
int band_shift_for(const Grid& grid, const Points& points) {
    const std::size_t most_bands =
        std::clamp<std::size_t>(points.size / task_size(points_per_task), 1, most_tasks);
    int shift = 0;
    while ((grid.cells() - 1) >> shift >= most_bands) ++shift;
    return shift;
}

// Calls visit(band, begin, end) for each stretch of points whose cells share a band. Points arrive almost
// sorted from the tick before, so most stretches are long, and are crossed a block at a time.
template <class Visit>
[[gnu::always_inline]] inline void for_each_stretch(const std::uint32_t* cells, std::size_t begin,
                                                    std::size_t end, int shift, Visit visit) {
    constexpr std::size_t block = 16;
    const auto block_stays_with = [&](std::size_t first, std::uint32_t cell) {
        std::uint32_t differences = 0;
        for (std::size_t i = 0; i < block; ++i) differences |= cells[first + i] ^ cell;
        return differences >> shift == 0;
    };
    while (begin < end) {
        const std::uint32_t band = cells[begin] >> shift;
        std::size_t stop = begin + 1;
        while (stop + block <= end && block_stays_with(stop, cells[begin])) stop += block;
        while (stop < end && cells[stop] >> shift == band) ++stop;
        visit(band, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(stop));
        begin = stop;
    }
}

// Calls visit(first, cells) for a few consecutive points at a time. Their cells are all read before anything
// is written, since a processor may hold up each read until it knows where the writes before it go.
template <class Stretches, class Visit>
[[gnu::always_inline]] inline void for_each_batch(const Stretches& stretches, const std::uint32_t* cells,
                                                  Visit visit) {
    for (const auto [begin, end] : stretches) {
        std::size_t first = begin;
        for (std::array<std::uint32_t, 8> batch{}; first + batch.size() <= end; first += batch.size()) {
            for (std::size_t n = 0; n < batch.size(); ++n) batch[n] = cells[first + n];
            visit(first, batch);
        }
        for (; first < end; ++first) visit(first, std::array{cells[first]});
    }
}

void fetch(std::span<const CellIndex::Column> columns, std::size_t point) {
    constexpr int second_level_cache = 2;
    for (const auto [first, width] : columns)
        __builtin_prefetch(first + point * width, 0, second_level_cache);
}

}  // namespace

void CellIndex::build(const Grid& grid, const Points& points, Threads& threads, const OnSorted& on_sorted,
                      std::span<const Column> to_fetch) {
    grid_ = grid;
    const std::size_t cells = grid.cells();
    starts_.room_for<std::uint32_t>(cells + 1)[0] = 0;
    order_.room_for<std::uint32_t>(points.size);
    cells_.room_for<std::uint32_t>(points.size);
    view_ = {.x = grid.view(0),
             .y = grid.view(1),
             .row_stride = grid.axis(0).cells,
             .starts = starts(),
             .points = order()};

    const int shift = band_shift_for(grid, points);
    const std::vector<Band> bands = deal_into_bands(points, shift, threads);
    threads.parallel_for(bands.size() - 1, [&](std::size_t band, int) {
        sort_band(points, band << shift, std::min((band + 1) << shift, cells), bands[band], bands[band + 1],
                  to_fetch);
        if (on_sorted) on_sorted(bands[band].rank, bands[band + 1].rank);
    });
}

bool CellIndex::are_scattered(const Grid& grid, const Points& points) {
    constexpr std::size_t too_many_for_cache = 200'000;
    constexpr std::size_t probes = 16;
    if (points.size < std::max(task_size(too_many_for_cache), 2 * probes)) return false;
    const int shift = band_shift_for(grid, points);
    std::size_t jumps = 0;
    for (std::size_t probe = 0; probe < probes; ++probe) {
        const std::size_t first = probe * (points.size / probes);
        std::array<std::uint32_t, 2> cells{};
        grid.find_cells(points, first, cells);
        jumps += cells[0] >> shift != cells[1] >> shift ? 1 : 0;
    }
    return jumps > probes / 2;
}

void CellIndex::sort_roughly(const Grid& grid, const Points& points, Threads& threads,
                             const OnSorted& on_sorted) {
    constexpr std::size_t points_in_a_piece = 32768;
    auto* order = order_.room_for<std::uint32_t>(points.size);
    auto* all_cells = cells_.room_for<std::uint32_t>(points.size);
    const int shift = band_shift_for(grid, points);
    threads.for_ranges(points.size, points_in_a_piece, [&](std::size_t begin, std::size_t end) {
        const std::span cells(all_cells + begin, end - begin);
        grid.find_cells(points, begin, cells);
        std::array<std::uint32_t, most_tasks> cursors{};
        for (const std::uint32_t cell : cells) ++cursors[cell >> shift];
        auto point = static_cast<std::uint32_t>(begin);
        std::exclusive_scan(cursors.begin(), cursors.end(), cursors.begin(), point);
        for (const std::uint32_t cell : cells) order[cursors[cell >> shift]++] = point++;
        on_sorted(begin, end);
    });
}

std::vector<CellIndex::Band> CellIndex::deal_into_bands(const Points& points, int band_shift,
                                                        Threads& threads) {
    const std::size_t bands = ((grid_.cells() - 1) >> band_shift) + 1;
    const std::size_t grain = task_size(std::max(points_per_task, points.size / most_tasks + 1));
    const std::size_t pieces = (points.size + grain - 1) / grain;
    auto* cells = cells_.as<std::uint32_t>();
    // The order is not yet in use, so it holds the end of each stretch, at the place where that begins.
    auto* ends = order_.as<std::uint32_t>();

    std::vector<Band> next(pieces * bands);
    threads.for_ranges(points.size, grain, [&](std::size_t begin, std::size_t end) {
        grid_.find_cells(points, begin, {cells + begin, cells + end});
        Band* counts = &next[begin / grain * bands];
        const auto count = [&](std::uint32_t band, std::uint32_t from, std::uint32_t to) {
            ends[from] = to;
            counts[band].stretch += 1;
            counts[band].rank += to - from;
            if (points.deaths > 0) counts[band].rank -= std::reduce(points.dead + from, points.dead + to, 0U);
        };
        on_wide_vectors([&] { for_each_stretch(cells, begin, end, band_shift, count); });
    });

    std::vector<Band> starts(bands + 1);
    for (std::size_t band = 0; band < bands; ++band) {
        Band total = starts[band];
        for (std::size_t piece = 0; piece < pieces; ++piece) {
            const Band count = std::exchange(next[piece * bands + band], total);
            total = {total.stretch + count.stretch, total.rank + count.rank};
        }
        starts[band + 1] = total;
    }

    // The first sort, of points in no order, needs far more room than later ones.
    constexpr std::size_t most_waste = 16;
    if (stretches_.size() > most_waste * (starts.back().stretch + points_per_task) * sizeof(Stretch))
        stretches_ = {};
    auto* stretches = stretches_.room_for<Stretch>(starts.back().stretch);
    threads.for_ranges(points.size, grain, [&](std::size_t begin, std::size_t end) {
        Band* places = &next[begin / grain * bands];
        for (auto from = static_cast<std::uint32_t>(begin); from < end; from = ends[from])
            stretches[places[cells[from] >> band_shift].stretch++] = {from, ends[from]};
    });
    return starts;
}

void CellIndex::sort_band(const Points& points, std::size_t first_cell, std::size_t end_cell, Band band,
                          Band next, std::span<const Column> to_fetch) {
    const auto* cells = cells_.as<std::uint32_t>();
    const std::span stretches(stretches_.as<Stretch>() + band.stretch, next.stretch - band.stretch);
    thread_local IdOrder by_id;
    std::uint32_t* by_cell = by_id.room_for(next.rank - band.rank);

    // Filling a cell moves its cursor to the start of the next, which is where it is wanted.
    std::uint32_t* cursors = starts_.as<std::uint32_t>() + 1;
    std::fill(cursors + first_cell, cursors + end_cell, 0);

    const auto sort_by_cell = [&](const auto& is_alive) {
        for_each_batch(stretches, cells, [&](std::size_t first, auto batch) {
            for (std::size_t n = 0; n < batch.size(); ++n) cursors[batch[n]] += is_alive(first + n);
        });
        std::uint32_t rank = band.rank;
        for (std::size_t cell = first_cell; cell < end_cell; ++cell)
            rank += std::exchange(cursors[cell], rank);
        for_each_batch(stretches, cells, [&](std::size_t first, auto batch) {
            if (batch.size() > 1) fetch(to_fetch, first);
            auto ranks = batch;
            for (std::size_t n = 0; n < batch.size(); ++n) {
                // The dead are written to a spare place, which spares a jump.
                const std::array<std::uint32_t, 2> choices{next.rank, cursors[batch[n]]};
                ranks[n] = choices[is_alive(first + n)];
                cursors[batch[n]] += is_alive(first + n);
            }
            for (std::size_t n = 0; n < batch.size(); ++n)
                by_cell[ranks[n] - band.rank] = static_cast<std::uint32_t>(first + n);
        });
    };
    if (points.dead == nullptr) {
        sort_by_cell([](std::size_t) { return 1U; });
    } else {
        sort_by_cell([dead = points.dead](std::size_t point) { return 1U - dead[point]; });
    }
    by_id.write_points(points, cells, order_.as<std::uint32_t>() + band.rank);
}

}  // namespace shoal::space
