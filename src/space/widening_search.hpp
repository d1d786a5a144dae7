// The nearest points in a grid: a search looks twice as far each time, until the last point wanted is within
// reach.
#pragma once

#include "space/strip_index.hpp"

namespace shoal::space {

struct NearestQuery {
    Vec centre;
    std::size_t count;
    std::int64_t skip;  // a point to leave out
};

// As Tree::nearest(). It returns a measure of its work: the rows and candidates that it has met.
std::size_t find_nearest(const Topology& topology, const StripIndex& index, const Points& points,
                         const NearestQuery& query, Candidates& candidates, std::vector<Found>& found);

// The same among patches, each of which is the point at the centre of its cell.
void find_nearest_patches(const Topology& topology, const Grid& grid, const NearestQuery& query,
                          std::vector<Found>& found);

}  // namespace shoal::space
