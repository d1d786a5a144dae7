// Circles and lines that moves stop short of, in a flat world.
#pragma once

#include <vector>

#include "shoal/scene.hpp"
#include "space/wall_stop.hpp"

namespace shoal::space {

class WallShapes {
public:
    static constexpr int most_laps = 8;

    void add(const WallCircle& circle) { given_.circles.push_back(circle); }
    void add(const WallLine& line) { given_.lines.push_back(line); }

    // Call it once all are added. It fails if one goes round a wrapped axis more than `most_laps` times.
    [[nodiscard]] bool fit_to(const Topology& topology);

    // The move must be finite.
    [[nodiscard]] WallStop stop(const Move& move) const;

    // To the nearest point of any shape.
    [[nodiscard]] Vec offset_from(const Vec& point) const;

    struct Shapes {
        std::vector<WallCircle> circles;
        std::vector<WallLine> lines;
    };

    // With a copy for each side of a seam that one crosses.
    [[nodiscard]] const Shapes& in_the_world() const { return inside_; }

private:
    struct Leg;
    [[nodiscard]] double length_before_wall(const Leg& leg, double gap) const;
    template <class Shape>
    bool add_images(const Shape& shape, std::vector<Shape> Shapes::* kind);

    Topology topology_;
    Shapes given_;
    Shapes inside_;
    Shapes around_;     // those too that are across a seam, but may be the nearest
    double scale_ = 0;  // the largest coordinate, which says how coarse rounding is
};

}  // namespace shoal::space
