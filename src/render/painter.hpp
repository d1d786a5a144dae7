// Draws scenes with Cairo, as web/src/world does with WebGL.
#pragma once

#include <memory>

#include "render/camera.hpp"
#include "shoal/simulation.hpp"

namespace shoal::render {

// With its pets in id order, so that the same one is on top however they are stored.
Scene scene_of(Simulation& simulation, std::optional<std::uint32_t> background = {});

class Painter {
public:
    // Older stretches of a trail have faded away.
    static constexpr int trail_ticks = 60;

    Painter(Size size, bool with_trails, bool with_rings = false);
    ~Painter();
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    // Moves on to the simulation's present. Trails grow by each scene that is taken.
    void take(Scene scene);

    [[nodiscard]] std::string png() const;
    [[nodiscard]] std::string svg() const;
    [[nodiscard]] std::string pixels() const;  // blue, green, red and a spare byte, from the top

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace shoal::render
