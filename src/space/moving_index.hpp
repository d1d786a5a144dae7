// An index for pets that act one at a time: it follows each move and birth. There are two kinds, which meet
// their points in the same order: by cell, and by index within a cell.
#pragma once

#include <vector>

#include "space/grid.hpp"

namespace shoal::space {

// The points that a search met. Compiled code uses all but the last member.
struct Gathered {
    std::uint32_t* first = nullptr;
    std::int64_t count = 0;
    std::int64_t plain = 0;  // as CellBox::plain
    std::int64_t room = 0;
    std::vector<std::uint32_t> storage;
};

class MovingIndex {
public:
    // Points are copied and counted in blocks of this many, which overhang a short run but need no branch.
    static constexpr std::uint32_t block = 8;

    virtual ~MovingIndex() = default;

    virtual void build(const Grid& grid, const Points& points) = 0;

    // The point's index must be the next unused one.
    virtual void add(const Vec& position) = 0;
    virtual void move(std::uint32_t point, const Vec& position) = 0;

    // Everything within `reach` along each axis, and perhaps more, in the index's order.
    void gather(const Vec& centre, double reach, Gathered& gathered) const {
        if (gathered.room < view_.room_needed) {
            gathered.room = 2 * view_.room_needed;
            gathered.storage.resize(gathered.room);
            gathered.first = gathered.storage.data();
        }
        const CellBox box =
            grid_.dimensions() == 2 ? grid_.box_around<2>(centre, reach) : grid_.box_around<3>(centre, reach);
        gathered.count = copy_points(box, gathered.first) - gathered.first;
        gathered.plain = static_cast<std::int64_t>(box.plain);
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
