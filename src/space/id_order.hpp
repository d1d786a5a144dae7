// Puts points that are sorted by cell in order of id within each cell.
#pragma once

#include <cstdint>
#include <vector>

#include "space/geometry.hpp"

namespace shoal::space {

class IdOrder {
public:
    // For the caller to fill with points, in order of cell. There is one spare place after them.
    std::uint32_t* room_for(std::size_t count);

    // `cells` has the cell of each of `all`.
    void write_points(const Points& all, const std::uint32_t* cells, std::uint32_t* sorted);

private:
    static constexpr std::size_t block = 16;
    static constexpr std::size_t farthest = 96;  // that a point is compared with others of its cell
    static constexpr std::size_t margin = farthest + block + 1;

    [[nodiscard]] bool look_up(const Points& all, const std::uint32_t* cells);
    void place_block(std::size_t first);
    void sort_crowded_cells(const Points& all, std::size_t more_than, std::uint32_t* sorted);

    std::size_t count_ = 0;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> points_;
    std::vector<std::int32_t> short_ids_;
    std::vector<std::uint32_t> places_;
    std::vector<std::pair<std::int64_t, std::uint32_t>> crowd_;
};

}  // namespace shoal::space
