#include "measures/order.hpp"

#include <numbers>

namespace shoal::measures {
namespace {

double length_of(const Vec& vector) {
    return std::hypot(vector[0], vector[1], vector[2]);
}

double circular_mean(std::span<const Vec> positions, int a, const Axis& axis) {
    constexpr double turn = 2 * std::numbers::pi;
    double sines = 0;
    double cosines = 0;
    for (const Vec& position : positions) {
        const double angle = turn * (position[a] - axis.lo) / axis.length();
        sines += std::sin(angle);
        cosines += std::cos(angle);
    }
    const double turns = std::atan2(sines, cosines) / turn;
    return axis.lo + (turns - std::floor(turns)) * axis.length();
}

Vec centroid_of(std::span<const Vec> positions, const Topology& topology) {
    Vec centre = mean_of(positions);
    for (int a = 0; a < topology.dimensions && !positions.empty(); ++a) {
        if (topology.axes[a].edge == Edge::wrap) centre[a] = circular_mean(positions, a, topology.axes[a]);
    }
    return centre;
}

template <class Measure>
auto of_each_frame(const Frames& frames, Measure measure) {
    std::vector<std::invoke_result_t<Measure, const Group&>> values(frames.count());
    frames.for_each([&](std::size_t, std::size_t frame, const Group& group, Threads&) {
        values[frame] = measure(group);
    });
    return values;
}

}  // namespace

Vec unit(const Vec& vector) {
    const double length = length_of(vector);
    return length > 1e-9 ? Vec{vector[0] / length, vector[1] / length, vector[2] / length} : Vec{};
}

Vec mean_of(std::span<const Vec> vectors) {
    if (vectors.empty()) return {NAN, NAN, NAN};
    Vec mean{};
    for (const Vec& vector : vectors) {
        for (int a = 0; a < 3; ++a) mean[a] += vector[a];
    }
    for (double& part : mean) part /= static_cast<double>(vectors.size());
    return mean;
}

std::vector<double> polarization(const Frames& frames) {
    return of_each_frame(frames, [](const Group& group) {
        std::vector<Vec> directions(group.velocities.size());
        std::ranges::transform(group.velocities, directions.begin(), unit);
        return directions.empty() ? NAN : length_of(mean_of(directions));
    });
}

std::vector<Vec> centroids(const Frames& frames) {
    return of_each_frame(frames,
                         [&](const Group& group) { return centroid_of(group.positions, frames.topology); });
}

std::vector<Vec> rotations(const Frames& frames) {
    return of_each_frame(frames, [&](const Group& group) {
        const Vec centre = centroid_of(group.positions, frames.topology);
        std::vector<Vec> spins(group.positions.size());
        for (std::size_t n = 0; n < spins.size(); ++n) {
            const Vec out = unit(frames.topology.offset(centre, group.positions[n]));
            const Vec way = unit(group.velocities[n]);
            spins[n] = {out[1] * way[2] - out[2] * way[1], out[2] * way[0] - out[0] * way[2],
                        out[0] * way[1] - out[1] * way[0]};
        }
        return mean_of(spins);
    });
}

}  // namespace shoal::measures
