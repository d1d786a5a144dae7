// Puts points that are sorted by cell in order of id within each cell.
#pragma once

#include <cstdint>
#include <vector>

namespace shoal::space {

class IdOrder {
public:
    // For the caller to fill with points, in order of cell. There is one spare place after them.
    std::uint32_t* room_for(std::size_t count);

    // `cells` and `ids` are looked up by point. If `ids` is null, each point is its own id.
    void write_points(const std::uint32_t* cells, const std::int64_t* ids, std::uint32_t* sorted);

private:
    static constexpr std::size_t block = 16;
    static constexpr std::size_t farthest = 96;  // that a point is compared with others of its cell
    static constexpr std::size_t margin = farthest + block + 1;

    template <class IdOf>
    [[nodiscard]] bool look_up(const std::uint32_t* cells, IdOf id_of);
    void place_block(std::size_t first, std::uint32_t* sorted) const;
    void sort_crowded_cells(std::size_t more_than, const std::int64_t* ids, std::uint32_t* sorted);

    std::size_t count_ = 0;
    std::vector<std::uint32_t> cells_;
    std::vector<std::uint32_t> points_;
    std::vector<std::int32_t> short_ids_;
    std::vector<std::pair<std::int64_t, std::uint32_t>> crowd_;
};

}  // namespace shoal::space
