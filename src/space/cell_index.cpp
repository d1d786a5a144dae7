// A counting sort in two passes: into bands of cells, and then each band by itself, in cache.
#include "space/cell_index.hpp"

#include <utility>

namespace shoal::space {
namespace {

constexpr std::size_t points_per_task = 8192;
constexpr std::size_t most_tasks = 512;

// Calls visit(band, begin, end) for each stretch of points whose cells share a band. Points arrive
// almost sorted from the tick before, so the stretches are long.
template <class Visit>
void for_each_stretch(const std::uint32_t* cells, std::size_t begin, std::size_t end, int shift,
                      Visit visit) {
    while (begin < end) {
        const std::uint32_t band = cells[begin] >> shift;
        std::size_t stop = begin + 1;
        while (stop < end && cells[stop] >> shift == band) ++stop;
        visit(band, begin, stop);
        begin = stop;
    }
}

}  // namespace

void CellIndex::build(const Grid& grid, const Points& points, Threads& threads, const OnSorted& on_sorted) {
    grid_ = grid;
    const std::size_t cells = grid.cells();
    starts_.room_for<std::uint32_t>(cells + 1)[0] = 0;
    order_.room_for<std::uint32_t>(points.size);
    banded_.room_for<Banded>(points.size);
    view_ = {.x = grid.view(0),
             .y = grid.view(1),
             .row_stride = grid.axis(0).cells,
             .starts = starts(),
             .points = order()};

    const std::size_t wanted_bands =
        std::clamp<std::size_t>(points.size / task_size(points_per_task), 1, most_tasks);
    int shift = 0;
    while ((cells - 1) >> shift >= wanted_bands) ++shift;
    const std::vector<std::uint32_t> band_starts = deal_into_bands(points, shift, threads);
    threads.parallel_for(band_starts.size() - 1, [&](std::size_t band, int) {
        sort_band(points, band << shift, std::min((band + 1) << shift, cells), band_starts[band],
                  band_starts[band + 1]);
        if (on_sorted) on_sorted(band_starts[band], band_starts[band + 1]);
    });
}

std::vector<std::uint32_t> CellIndex::deal_into_bands(const Points& points, int band_shift,
                                                      Threads& threads) {
    // The dead go to one more band, which is dropped.
    const std::size_t bands = ((grid_.cells() - 1) >> band_shift) + 2;
    const auto cell_of_the_dead = static_cast<std::uint32_t>((bands - 1) << band_shift);
    const std::size_t grain = task_size(std::max(points_per_task, points.size / most_tasks + 1));
    const std::size_t pieces = (points.size + grain - 1) / grain;
    auto* cells = order_.as<std::uint32_t>();  // free until the bands are sorted
    std::vector<std::uint32_t> next(pieces * bands);

    threads.for_ranges(points.size, grain, [&](std::size_t begin, std::size_t end) {
        grid_.find_cells(points, begin, end, cells);
        for (std::size_t i = begin; points.deaths > 0 && i < end; ++i)
            cells[i] = points.dead[i] != 0 ? cell_of_the_dead : cells[i];
        std::uint32_t* counts = &next[begin / grain * bands];
        for_each_stretch(
            cells, begin, end, band_shift,
            [&](std::uint32_t band, std::size_t from, std::size_t to) { counts[band] += to - from; });
    });

    std::vector<std::uint32_t> band_starts(bands + 1);
    std::uint32_t rank = 0;
    for (std::size_t band = 0; band < bands; ++band) {
        for (std::size_t piece = 0; piece < pieces; ++piece)
            rank += std::exchange(next[piece * bands + band], rank);
        band_starts[band + 1] = rank;
    }

    auto* banded = banded_.as<Banded>();
    threads.for_ranges(points.size, grain, [&](std::size_t begin, std::size_t end) {
        std::uint32_t* ranks = &next[begin / grain * bands];
        for_each_stretch(cells, begin, end, band_shift,
                         [&](std::uint32_t band, std::size_t from, std::size_t to) {
                             Banded* out = banded + ranks[band];
                             ranks[band] += to - from;
                             for (std::size_t i = from; i < to; ++i)
                                 *out++ = {cells[i], static_cast<std::uint32_t>(i)};
                         });
    });
    band_starts.pop_back();
    return band_starts;
}

void CellIndex::sort_band(const Points& points, std::size_t first_cell, std::size_t end_cell,
                          std::uint32_t begin, std::uint32_t end) {
    const auto* banded = banded_.as<Banded>();
    auto* order = order_.as<std::uint32_t>();
    // Filling a cell moves its cursor to the start of the next, which is where it is wanted.
    std::uint32_t* cursors = starts_.as<std::uint32_t>() + 1;

    std::fill(cursors + first_cell, cursors + end_cell, 0);
    for (std::uint32_t i = begin; i < end; ++i) ++cursors[banded[i].cell];
    std::uint32_t rank = begin;
    std::uint32_t fullest = 0;
    for (std::size_t cell = first_cell; cell < end_cell; ++cell) {
        fullest = std::max(fullest, cursors[cell]);
        rank += std::exchange(cursors[cell], rank);
    }
    for (std::uint32_t i = begin; i < end; ++i) order[cursors[banded[i].cell]++] = banded[i].point;
    if (points.ids == nullptr) return;

    const std::int64_t* ids = points.ids;
    constexpr std::uint32_t crowded = 48;
    std::uint32_t start = begin;
    for (std::size_t cell = first_cell; fullest > crowded && cell < end_cell; start = cursors[cell++]) {
        if (cursors[cell] - start <= crowded) continue;
        std::sort(order + start, order + cursors[cell], [&](auto a, auto b) { return ids[a] < ids[b]; });
    }

    // One insertion sort over the whole band has no loop per cell to mispredict. Marks keep it from
    // crossing into the cell before.
    thread_local std::vector<std::uint8_t> marks;
    marks.assign(end - begin + 1, 0);
    std::uint8_t* opens_cell = marks.data();
    opens_cell[0] = 1;
    for (std::size_t cell = first_cell; cell < end_cell; ++cell) opens_cell[cursors[cell] - begin] = 1;
    std::int64_t highest = 0;
    for (std::uint32_t i = begin; i < end; ++i) {
        const std::uint32_t point = order[i];
        const std::int64_t id = ids[point];
        highest &= std::int64_t{opens_cell[i - begin]} - 1;
        if (id >= highest) {
            highest = id;
            continue;
        }
        std::uint32_t hole = i;
        do {
            order[hole] = order[hole - 1];
            --hole;
        } while (opens_cell[hole - begin] == 0 && ids[order[hole - 1]] > id);
        order[hole] = point;
    }
}

}  // namespace shoal::space
