// The points on each patch, as a chain in ascending order. It follows each move, birth and death.
#pragma once

#include <vector>

#include "space/grid.hpp"

namespace shoal::space {

class ChainIndex {
public:
    static constexpr std::int32_t end = -1;

    // The grid has a cell for each patch. The other three are as for a StripIndex.
    void build(const Grid& grid, const Points& points);
    void add(const Vec& position);
    void move(std::uint32_t point, const Vec& position);
    void remove(std::uint32_t point);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const IndexView& view() const { return view_; }

private:
    [[nodiscard]] std::uint32_t patch_under(double x, double y) const;
    void clear(const Grid& grid);
    void link(std::int32_t point);

    Grid grid_;
    IndexView view_{};
    std::vector<std::int32_t> padded_heads_;  // the first is nobody's, and its chain is empty
    std::int32_t* heads_ = nullptr;
    std::vector<ChainLink> links_;
};

}  // namespace shoal::space
