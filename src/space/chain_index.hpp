// The moving index for a grid whose cells are patches: each has a chain of its points. It is quick to build
// and to change, and quick to search for one patch, or for many that hold one point at most.
#pragma once

#include "space/moving_index.hpp"

namespace shoal::space {

class ChainIndex final : public MovingIndex {
public:
    static constexpr std::int32_t end = -1;

    void build(const Grid& grid, const Points& points) override;
    void add(const Vec& position) override;
    void move(std::uint32_t point, const Vec& position) override;
    void remove(std::uint32_t point) override;

    // Whether every point is alone on its patch, and at the centre.
    [[nodiscard]] bool is_one_per_patch() const { return view_.irregular == 0; }

private:
    struct Spot {
        std::uint32_t cell;
        bool off_centre;
    };

    std::uint32_t* copy_points(const CellBox& box, std::uint32_t* out) const override;
    [[nodiscard]] Spot spot_of(const Vec& position) const;
    void lay_out(const Grid& grid);
    void clear();
    void link(std::int32_t point);
    void unlink(std::int32_t point);

    std::vector<std::int32_t> padded_heads_;
    std::int32_t* heads_ = nullptr;
    std::vector<std::int32_t> next_;
    std::vector<std::int32_t> previous_;  // of a chain's first point, its last
    std::vector<Spot> spots_;
    std::vector<std::int32_t> rings_;
    std::vector<std::int32_t> ring_columns_;
};

}  // namespace shoal::space
