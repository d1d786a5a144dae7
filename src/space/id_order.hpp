// Puts points that are sorted by cell in order of id within each cell.
#pragma once

#include <cstdint>
#include <vector>

namespace shoal::space {

class IdOrder {
public:
    struct Entries {
        std::uint32_t* cells;
        std::uint32_t* points;
        std::int64_t* ids;
    };

    // For the caller to fill. There is one spare entry after them.
    Entries room_for(std::size_t count);

    void write_points(std::uint32_t* sorted);

private:
    static constexpr std::size_t block = 16;
    static constexpr std::size_t farthest = 96;  // that a point is compared with others of its cell
    static constexpr std::size_t margin = farthest + block + 1;

    [[nodiscard]] bool shorten_ids();
    void place_block(std::size_t first, std::uint32_t* sorted) const;
    void sort_crowded_cells(std::size_t more_than, std::uint32_t* sorted);

    std::size_t count_ = 0;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> points_;
    std::vector<std::int64_t> ids_;
    std::vector<std::int32_t> short_ids_;
    std::vector<std::pair<std::int64_t, std::uint32_t>> crowd_;
};

}  // namespace shoal::space
