// An index for pets that act one at a time: it follows each move, birth and death. Each row of the grid is
// cut into strips of cells whose points lie together, so a search copies a few short runs, and a move shifts
// part of a strip. It meets its points by cell, and by index within a cell.
#pragma once

#include <vector>

#include "space/grid.hpp"

namespace shoal::space {

// The points that a search met.
struct Candidates {
    std::uint32_t* first = nullptr;
    std::int64_t count = 0;
    std::int64_t no_wrap = 0;  // as CellBox::no_wrap
    std::int64_t capacity = 0;
    std::vector<std::uint32_t> storage;
};

class StripIndex {
public:
    void build(const Grid& grid, const Points& points);

    // The point's index is the next unused one.
    void add(const Vec& position);

    // These two must be given a point that the index holds.
    void move(std::uint32_t point, const Vec& position);
    void remove(std::uint32_t point);

    // Everything within `reach` along each axis, and perhaps more, in the index's order.
    void collect(const Vec& centre, double reach, Candidates& candidates) const {
        if (candidates.capacity < view_.capacity_needed) {
            candidates.capacity = 2 * view_.capacity_needed;
            candidates.storage.resize(candidates.capacity);
            candidates.first = candidates.storage.data();
        }
        const CellBox box =
            grid_.dimensions() == 2 ? grid_.box_around<2>(centre, reach) : grid_.box_around<3>(centre, reach);
        candidates.count = copy_points(box, candidates.first) - candidates.first;
        candidates.no_wrap = static_cast<std::int64_t>(box.no_wrap);
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const IndexView& view() const { return view_; }

private:
    struct Cell {
        std::uint32_t start;  // its place in starts_
        std::uint32_t column;
    };

    [[nodiscard]] std::uint32_t start_index(std::size_t row, std::uint32_t column) const {
        return static_cast<std::uint32_t>(row * view_.row_stride) + column +
               strip_extras * (column / strip_cells);
    }
    // The cells from this one to the end of its strip.
    [[nodiscard]] std::uint32_t cells_left(std::uint32_t column) const {
        return std::min(strip_cells - column % strip_cells, grid_.axis(0).cells - column);
    }
    [[nodiscard]] Cell cell_at(const Vec& position) const;
    std::uint32_t* copy_points(const CellBox& box, std::uint32_t* out) const;
    void insert(std::uint32_t point, Cell cell);
    void relocate(std::uint32_t* strip, std::uint32_t* end);

    Grid grid_;
    IndexView view_{};
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> points_;
    std::vector<Cell> cell_of_;
};

}  // namespace shoal::space
