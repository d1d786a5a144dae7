// From the world to the picture, as the lab's camera does before it is moved.
#pragma once

#include "shoal/scene.hpp"

namespace shoal::render {

struct Size {
    int width = 0;
    int height = 0;
};

// `longest` pixels along its longer side, and in the shape of the world.
Size size_for(const Scene& scene, int longest);

// How much wider lines are in a large picture.
double line_scale(Size size);

// Whether the world is a rectangle in the picture, with a surround beyond it.
inline bool has_ground(const Scene& scene) {
    return scene.dimensions == 2 && !scene.is_open;
}

struct Projected {
    double x;
    double y;
    double scale;  // pixels to a world unit there; 0 if it is behind the camera, or too near
    double haze;   // how much of its colour distance takes
};

class Camera {
public:
    explicit Camera(Size size) : size_(size) {}

    // Centres on the scene's focus at once, and eases to its size.
    void follow(const Scene& scene);

    [[nodiscard]] Projected project(const Vec& point) const;

    // How far a point is in front of the camera, as a share of how far the point that it looks at is.
    [[nodiscard]] double depth_of(const Vec& point) const;

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const Vec& centre() const { return centre_; }

private:
    // Its distances to the right of the camera, above it, and in front of it.
    [[nodiscard]] Vec as_seen(const Vec& point) const;

    Size size_;
    bool is_3d_ = false;
    Vec centre_{};
    std::optional<Vec> extent_;
    double scale_ = 1;
    double distance_ = 1;
};

}  // namespace shoal::render
