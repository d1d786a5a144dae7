// The moving index for any grid. Each row is cut into strips of cells whose points lie together, so a search
// copies a few short runs, and a move shifts part of a strip.
#pragma once

#include "space/moving_index.hpp"

namespace shoal::space {

class StripIndex final : public MovingIndex {
public:
    void build(const Grid& grid, const Points& points) override;
    void add(const Vec& position) override;
    void move(std::uint32_t point, const Vec& position) override;
    void remove(std::uint32_t point) override;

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
    std::uint32_t* copy_points(const CellBox& box, std::uint32_t* out) const override;
    void insert(std::uint32_t point, Cell cell);
    void relocate(std::uint32_t* strip, std::uint32_t* end);

    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> points_;
    std::vector<Cell> cell_of_;
};

}  // namespace shoal::space
