// Which sites may be neighbours across a seam. Only those whose cells come near one need images, so these few
// and their images have a triangulation of their own.
#pragma once

#include "space/delaunay.hpp"

namespace shoal::space {

// The ends of the axes that are within some distance of a site.
struct EndsInReach {
    EndsInReach(const Plane& plane, const Site& site, double reach) {
        for (int a = 0; a < 2; ++a) {
            const Axis& axis = plane.axis(a);
            low[a] = site.position[a] - axis.lo <= reach && std::isfinite(axis.lo);
            high[a] = axis.hi - site.position[a] <= reach && std::isfinite(axis.hi);
        }
    }

    [[nodiscard]] bool on(int axis) const { return low[axis] || high[axis]; }
    [[nodiscard]] bool has_seam(const Plane& plane) const {
        return (plane.wraps(0) && on(0)) || (plane.wraps(1) && on(1));
    }

    std::array<bool, 2> low{};
    std::array<bool, 2> high{};
};

// A vertex whose cell may be cut by a wall or an image, or is on the hull.
struct RimVertex {
    std::int32_t vertex;
    EndsInReach ends;
};

// The vertices that it takes and gives are those of the originals' triangulation.
class SeamImages {
public:
    void build(const Plane& plane, const Delaunay& originals, std::span<const RimVertex> rim,
               Threads& threads);

    [[nodiscard]] bool empty() const { return images_.size() == 0; }

    // These append the vertices whose images may be neighbours, perhaps with repeats: of a vertex that has a
    // seam in reach, and of a new site.
    void add_candidates(std::int32_t vertex, std::vector<std::int32_t>& vertices) const;
    void add_candidates(const Site& place, std::vector<std::int32_t>& vertices) const;

private:
    void name_originals(std::vector<std::int32_t>& vertices, std::size_t first) const;

    Delaunay images_;                      // a site's index is its original's vertex
    std::vector<std::int32_t> vertex_of_;  // where each original is in `images_`, if it is there
};

}  // namespace shoal::space
