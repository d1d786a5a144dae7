// An index for pets that act one at a time: it follows each move, birth and death. There are two kinds, which meet
// their points in the same order: by cell, and by index within a cell.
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

class MovingIndex {
public:
    virtual ~MovingIndex() = default;

    virtual void build(const Grid& grid, const Points& points) = 0;

    // The point's index must be the next unused one.
    virtual void add(const Vec& position) = 0;
    // These two must be given a point that the index holds.
    virtual void move(std::uint32_t point, const Vec& position) = 0;
    virtual void remove(std::uint32_t point) = 0;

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

protected:
    // Returns the end of what it copied.
    virtual std::uint32_t* copy_points(const CellBox& box, std::uint32_t* out) const = 0;

    Grid grid_;
    IndexView view_{};
};

}  // namespace shoal::space
