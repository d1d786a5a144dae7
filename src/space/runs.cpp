// Which stretches of a cell index a vector of askers must look at.
#include <bit>

#include "space/cell_index.hpp"

namespace shoal::space {
namespace {

// Adds one box's runs for all of `lanes`, unless they would do less work apart.
template <int Dimensions>
bool add_shared_runs(const Grid& grid, const std::uint32_t* starts, const LaneQueries& queries,
                     std::uint32_t lanes, Runs& runs) {
    const int leader = std::countr_zero(lanes);
    Vec low{};
    Vec high{};
    for (int a = 0; a < Dimensions; ++a) low[a] = high[a] = queries.centre[a][leader];
    double shortest = queries.reach[leader];
    double longest = shortest;
    double sharing = 1;
    for (std::uint32_t rest = lanes & (lanes - 1); rest != 0; rest &= rest - 1, ++sharing) {
        const int lane = std::countr_zero(rest);
        for (int a = 0; a < Dimensions; ++a) {
            low[a] = std::min(low[a], queries.centre[a][lane]);
            high[a] = std::max(high[a], queries.centre[a][lane]);
        }
        shortest = std::min(shortest, queries.reach[lane]);
        longest = std::max(longest, queries.reach[lane]);
    }

    double cells_apart = sharing;
    for (int a = 0; a < Dimensions; ++a) {
        low[a] -= grid.widen(longest, low[a]);
        high[a] += grid.widen(longest, high[a]);
        cells_apart *= 2 * shortest * grid.axis(a).scale + 2;
    }
    const CellBox box = grid.box<Dimensions>(low, high);
    const std::size_t rows = std::size_t{1} * box.spans[1].count * box.spans[2].count;
    if (sharing > 1 && static_cast<double>(rows * box.spans[0].count) > cells_apart) return false;

    runs.no_wrap &= static_cast<std::int64_t>(box.no_wrap);
    runs.make_room(2 * rows);
    Run* out = runs.first + runs.count;
    const std::size_t width = grid.axis(0).cells;
    grid.for_each_stretch(box, [&](std::size_t row, std::int32_t first, std::int32_t end) {
        *out = {starts[row * width + first], starts[row * width + end], lanes};
        out += out->begin < out->end ? 1 : 0;
    });
    runs.count = out - runs.first;
    return true;
}

template <int Dimensions>
void add_runs(const Grid& grid, const std::uint32_t* starts, const LaneQueries& queries, std::uint32_t lanes,
              Runs& runs) {
    if (add_shared_runs<Dimensions>(grid, starts, queries, lanes, runs)) return;
    const int middle = (std::countr_zero(lanes) + static_cast<int>(std::bit_width(lanes))) / 2;
    const std::uint32_t lower = (1U << middle) - 1;
    add_runs<Dimensions>(grid, starts, queries, lanes & lower, runs);
    add_runs<Dimensions>(grid, starts, queries, lanes & ~lower, runs);
}

}  // namespace

void find_runs(const Grid& grid, const std::uint32_t* starts, const LaneQueries& queries, Runs& runs) {
    runs.count = 0;
    runs.no_wrap = 1;
    if (queries.lanes == 0) return;
    if (grid.dimensions() == 2) {
        add_runs<2>(grid, starts, queries, queries.lanes, runs);
    } else {
        add_runs<3>(grid, starts, queries, queries.lanes, runs);
    }
}

}  // namespace shoal::space
