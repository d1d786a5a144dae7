// One Voronoi cell, made by clipping the world with the bisector of each site in turn. It is exact, so the
// order of the sites does not matter.
#pragma once

#include <vector>

#include "space/exact_signs.hpp"

namespace shoal::space {

class VoronoiCell {
public:
    // A hard edge clips the cell, unless the centre lies beyond it.
    void start(const Topology& topology, const Vec& centre);

    // Clips the cell by a site and its images. A site on the centre's own spot is a neighbour.
    void add(const Vec& position, std::int32_t index);

    // No site farther than this from the centre can change the answer. It is infinite while the cell is
    // unbounded, and takes a step for each side.
    [[nodiscard]] double reach() const;

    // Replaces `found` with the sites that share an edge with the cell, each once and in no set order. More
    // sites may be added afterwards.
    void neighbors(std::vector<std::int32_t>& found);

private:
    // A border, with its normal and lift in floating point.
    struct Side {
        Border border;
        Vec2 normal;
        double lift;
        std::int32_t twin = -1;  // another side that comes from the same spot

        [[nodiscard]] bool faces_up() const { return normal[1] == 0 ? normal[0] > 0 : normal[1] > 0; }
        [[nodiscard]] double normal_size() const;
        [[nodiscard]] double lift_size() const;
    };

    [[nodiscard]] Side bisector(const Site& site) const;
    [[nodiscard]] Side wall(int axis, int direction, double at) const;
    void start_side(int axis, int direction);
    void add_far_images();

    [[nodiscard]] int turn(const Side& from, const Side& to) const;
    [[nodiscard]] bool is_needed(const Side& before, const Side& side, const Side& after) const;
    [[nodiscard]] bool is_nearer(const Side& side, const Side& parallel) const;

    void clip(const Side& side);
    void clip_parallel(const Side& side, std::size_t place);
    void drop_hidden_sides(std::size_t place);
    std::int32_t keep(const Side& side);
    [[nodiscard]] const Side& side_at(std::size_t place) const { return sides_[outline_[place]]; }
    [[nodiscard]] std::size_t after(std::size_t place) const {
        return place + 1 == outline_.size() ? 0 : place + 1;
    }
    [[nodiscard]] std::size_t before(std::size_t place) const {
        return (place == 0 ? outline_.size() : place) - 1;
    }

    Plane plane_;
    Site centre_{};
    bool has_centre_ = false;
    std::vector<Side> sides_;            // all that have ever bounded the cell
    std::vector<std::int32_t> outline_;  // those that do now, anticlockwise from the east by their normals
    std::vector<std::int32_t> on_centre_;
    std::vector<Site> nearest_images_;  // of the sites whose other images have not been tried
    bool has_far_images_ = false;
};

}  // namespace shoal::space
