// The index for simultaneous blocks: points sorted by cell, and by id within a cell.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/buffer.hpp"
#include "base/threads.hpp"
#include "space/grid.hpp"

namespace shoal::space {

// The centre and reach of each lane's search, and a bit for each lane that is running.
struct LaneQueries {
    std::array<std::array<double, most_lanes>, 3> centre;
    std::array<double, most_lanes> reach;
    std::uint32_t lanes;
};

// The runs that those askers must look at.
struct Runs {
    Run* first = nullptr;
    std::int64_t count = 0;
    std::int64_t no_wrap = 0;  // as CellBox::no_wrap, for every lane
    std::int64_t capacity = 0;
    std::vector<Run> storage;

    void make_room(std::size_t more) {
        if (storage.size() >= count + more) return;
        storage.resize(2 * (count + more));
        first = storage.data();
        capacity = std::ssize(storage);
    }
};

// Finds runs that hold everything within reach of each lane, in ascending order for each. Lanes that are
// close share their runs. `starts` gives each cell's first rank.
void find_runs(const Grid& grid, const std::uint32_t* starts, const LaneQueries& queries, Runs& runs);

class CellIndex {
public:
    // Called on some thread as soon as ranks [begin, end) of order() are final, while they are in cache.
    using OnSorted = std::function<void(std::size_t begin, std::size_t end)>;

    // An array with an element for each point.
    struct Column {
        const std::byte* first;
        std::size_t width;
    };

    // The columns that `on_sorted` will read are fetched during the sort, which leaves memory idle otherwise.
    void build(const Grid& grid, const Points& points, Threads& threads, const OnSorted& on_sorted = {},
               std::span<const Column> to_fetch = {});

    // Whether the points are too many for the caches, and in no order. To sort those at once would miss the
    // caches at every point. It is quicker to move them into the order() that sort_roughly() gives, and then
    // to build the index.
    static bool are_scattered(const Grid& grid, const Points& points);

    // Sorts each piece of the points by band alone. None of them may be dead.
    void sort_roughly(const Grid& grid, const Points& points, Threads& threads, const OnSorted& on_sorted);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const IndexView& view() const { return view_; }
    [[nodiscard]] const std::uint32_t* starts() const { return starts_.as<std::uint32_t>(); }
    [[nodiscard]] const std::uint32_t* order() const { return order_.as<std::uint32_t>(); }

private:
    // Consecutive points whose cells share a band.
    struct Stretch {
        std::uint32_t begin;
        std::uint32_t end;
    };

    // Where a band's stretches and ranks begin.
    struct Band {
        std::uint32_t stretch;
        std::uint32_t rank;
    };

    std::vector<Band> deal_into_bands(const Points& points, int band_shift, Threads& threads);
    void sort_band(const Points& points, std::size_t first_cell, std::size_t end_cell, Band band, Band next,
                   std::span<const Column> to_fetch);

    Grid grid_;
    IndexView view_{};
    Buffer starts_;
    Buffer order_;
    Buffer cells_;
    Buffer stretches_;
};

}  // namespace shoal::space
