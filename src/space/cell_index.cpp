// A counting sort in two passes: into bands of cells, and then each band by itself, in cache.
#include "space/cell_index.hpp"

#include <numeric>
#include <utility>

#include "base/wide_vectors.hpp"
#include "space/id_order.hpp"

namespace shoal::space {
namespace {

constexpr std::size_t points_per_task = 8192;
constexpr std::size_t most_tasks = 512;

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

}  // namespace

void CellIndex::build(const Grid& grid, const Points& points, Threads& threads, const OnSorted& on_sorted) {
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

    const std::size_t wanted_bands =
        std::clamp<std::size_t>(points.size / task_size(points_per_task), 1, most_tasks);
    int shift = 0;
    while ((cells - 1) >> shift >= wanted_bands) ++shift;

    const std::vector<Band> bands = deal_into_bands(points, shift, threads);
    threads.parallel_for(bands.size() - 1, [&](std::size_t band, int) {
        sort_band(points, band << shift, std::min((band + 1) << shift, cells), bands[band], bands[band + 1]);
        if (on_sorted) on_sorted(bands[band].rank, bands[band + 1].rank);
    });
}

std::vector<CellIndex::Band> CellIndex::deal_into_bands(const Points& points, int band_shift,
                                                        Threads& threads) {
    const std::size_t bands = ((grid_.cells() - 1) >> band_shift) + 1;
    const std::size_t grain = task_size(std::max(points_per_task, points.size / most_tasks + 1));
    const std::size_t pieces = (points.size + grain - 1) / grain;
    auto* cells = cells_.as<std::uint32_t>();
    const auto for_stretches = [&](std::size_t begin, std::size_t end, const auto& visit) {
        on_wide_vectors([&] { for_each_stretch(cells, begin, end, band_shift, visit); });
    };

    std::vector<Band> next(pieces * bands);
    threads.for_ranges(points.size, grain, [&](std::size_t begin, std::size_t end) {
        grid_.find_cells(points, begin, end, cells);
        Band* counts = &next[begin / grain * bands];
        for_stretches(begin, end, [&](std::uint32_t band, std::uint32_t from, std::uint32_t to) {
            counts[band].stretch += 1;
            counts[band].rank += to - from;
            if (points.deaths > 0) counts[band].rank -= std::reduce(points.dead + from, points.dead + to, 0U);
        });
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
        for_stretches(begin, end, [&](std::uint32_t band, std::uint32_t from, std::uint32_t to) {
            stretches[places[band].stretch++] = {from, to};
        });
    });
    return starts;
}

void CellIndex::sort_band(const Points& points, std::size_t first_cell, std::size_t end_cell, Band band,
                          Band next) {
    const auto* cells = cells_.as<std::uint32_t>();
    const std::span stretches(stretches_.as<Stretch>() + band.stretch, next.stretch - band.stretch);
    const auto for_each_point = [&](const auto& visit) {
        for (const auto [begin, end] : stretches) {
            for (std::size_t i = begin; i < end; ++i) visit(i, cells[i]);
        }
    };

    // Filling a cell moves its cursor to the start of the next, which is where it is wanted.
    std::uint32_t* cursors = starts_.as<std::uint32_t>() + 1;
    std::fill(cursors + first_cell, cursors + end_cell, 0);
    const std::uint8_t* dead = points.dead;
    if (dead == nullptr) {
        for_each_point([&](std::size_t, std::uint32_t cell) { ++cursors[cell]; });
    } else {
        for_each_point([&](std::size_t i, std::uint32_t cell) { cursors[cell] += 1 - dead[i]; });
    }
    std::uint32_t rank = band.rank;
    for (std::size_t cell = first_cell; cell < end_cell; ++cell) rank += std::exchange(cursors[cell], rank);

    thread_local IdOrder by_id;
    const IdOrder::Entries entries = by_id.room_for(next.rank - band.rank);
    const std::int64_t* ids = points.ids;
    const auto put = [&](std::size_t place, std::size_t i, std::uint32_t cell) {
        entries.cells[place] = cell;
        entries.points[place] = static_cast<std::uint32_t>(i);
        entries.ids[place] = ids != nullptr ? ids[i] : static_cast<std::int64_t>(i);
    };
    if (dead == nullptr) {
        for_each_point([&](std::size_t i, std::uint32_t cell) { put(cursors[cell]++ - band.rank, i, cell); });
    } else {
        // The dead are written to a spare entry, which spares a jump.
        for_each_point([&](std::size_t i, std::uint32_t cell) {
            const std::array<std::uint32_t, 2> places{cursors[cell], next.rank};
            put(places[dead[i]] - band.rank, i, cell);
            cursors[cell] += 1 - dead[i];
        });
    }
    by_id.write_points(order_.as<std::uint32_t>() + band.rank);
}

}  // namespace shoal::space
