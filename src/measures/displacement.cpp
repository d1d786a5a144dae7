#include "measures/displacement.hpp"

#include <utility>

#include "shoal/error.hpp"
#include "space/geometry.hpp"
#include "space/motion.hpp"

namespace shoal::measures {
namespace {

// Calls visit(earlier row, later row) for each animal that is in both frames.
template <class Visit>
void follow(const Frames& frames, std::span<const std::uint32_t> animals, std::size_t from, std::size_t to,
            Visit visit) {
    if (frames.stop) throw Interrupted();
    const auto animals_in = [&](std::size_t frame) {
        return animals.subspan(frames.starts[frame], frames.starts[frame + 1] - frames.starts[frame]);
    };
    space::for_each_match(animals_in(from), animals_in(to), [&](std::size_t earlier, std::size_t later) {
        visit(frames.starts[from] + earlier, frames.starts[to] + later);
    });
}

// From each sighting to the next, even over a gap, an animal is taken to have gone the shortest way.
std::vector<double> unwrapped(const Frames& frames, std::span<const std::uint32_t> animals) {
    constexpr std::uint32_t unseen = UINT32_MAX;
    const Rows& given = frames.positions;
    std::vector<double> values(given.values.begin(), given.values.end());
    std::vector<std::uint32_t> last_rows(animals.empty() ? 0 : std::ranges::max(animals) + 1, unseen);
    for (std::size_t row = 0; row < animals.size(); ++row) {
        const std::size_t last = std::exchange(last_rows[animals[row]], row);
        if (last == unseen) continue;
        const Vec step = frames.topology.offset(given.at(last), given.at(row));
        for (int a = 0; a < given.width; ++a)
            values[row * given.width + a] = values[last * given.width + a] + step[a];
    }
    return values;
}

}  // namespace

std::vector<double> velocities_of(const Frames& frames, std::span<const std::uint32_t> animals,
                                  std::span<const double> intervals) {
    const Rows& positions = frames.positions;
    std::vector<double> velocities(positions.values.size(), NAN);
    Threads().for_ranges(
        intervals.size(), intervals.size() / 64 + 1, [&](std::size_t begin, std::size_t end) {
            for (std::size_t frame = begin; frame < end; ++frame) {
                follow(frames, animals, frame, frame + 1, [&](std::size_t row, std::size_t next) {
                    const Vec velocity = space::velocity_between(frames.topology, positions.at(row),
                                                                 positions.at(next), intervals[frame]);
                    std::copy_n(velocity.begin(), positions.width, &velocities[row * positions.width]);
                });
            }
        });
    return velocities;
}

std::vector<double> mean_squared_displacement(const Frames& frames, std::span<const std::uint32_t> animals,
                                              std::span<const std::int64_t> lags) {
    const bool has_seams = std::ranges::count(frames.topology.axes, Edge::wrap, &Axis::edge) > 0;
    const std::vector<double> values = has_seams ? unwrapped(frames, animals) : std::vector<double>();
    const Rows positions = has_seams ? Rows{values, frames.positions.width} : frames.positions;

    std::vector<double> means(lags.size());
    Threads().parallel_for(lags.size(), [&](std::size_t n, int) {
        double sum = 0;
        double count = 0;
        for (std::size_t frame = 0; frame + lags[n] < frames.count(); ++frame) {
            follow(frames, animals, frame, frame + lags[n], [&](std::size_t from, std::size_t to) {
                const Vec start = positions.at(from);
                const Vec end = positions.at(to);
                sum += space::rank_of({end[0] - start[0], end[1] - start[1], end[2] - start[2]},
                                      Metric::euclidean);
                ++count;
            });
        }
        means[n] = count > 0 ? sum / count : NAN;
    });
    return means;
}

}  // namespace shoal::measures
