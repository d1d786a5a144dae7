// Following animals from one frame to another.
#pragma once

#include <cstdint>
#include <span>

#include "shoal/topology.hpp"

namespace shoal::space {

// Calls visit(place in the first, place in the second) for each animal that is in both ascending lists.
template <class Visit>
void for_each_match(std::span<const std::uint32_t> first, std::span<const std::uint32_t> second,
                    Visit visit) {
    std::size_t later = 0;
    for (std::size_t earlier = 0; earlier < first.size(); ++earlier) {
        while (later < second.size() && second[later] < first[earlier]) ++later;
        if (later < second.size() && second[later] == first[earlier]) visit(earlier, later);
    }
}

// The shortest way from one position to the next, over the time between them.
inline Vec velocity_between(const Topology& topology, const Vec& from, const Vec& to, double time) {
    Vec velocity = topology.offset(from, to);
    for (double& part : velocity) part /= time;
    return velocity;
}

}  // namespace shoal::space
