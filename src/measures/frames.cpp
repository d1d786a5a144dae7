#include "measures/frames.hpp"

#include "shoal/error.hpp"

namespace shoal::measures {
namespace {

void gather(Group& group, const Frames& frames, std::size_t frame) {
    const bool has_positions = !frames.positions.values.empty();
    const bool has_velocities = !frames.velocities.values.empty();
    group.positions.clear();
    group.velocities.clear();
    group.rows.clear();
    for (std::uint32_t row = frames.starts[frame]; row < frames.starts[frame + 1]; ++row) {
        if ((has_positions && !frames.positions.has(row)) || (has_velocities && !frames.velocities.has(row)))
            continue;
        if (has_positions) group.positions.push_back(frames.positions.at(row));
        if (has_velocities) group.velocities.push_back(frames.velocities.at(row));
        group.rows.push_back(row);
    }
}

}  // namespace

void Frames::for_each(const Visit& visit) const {
    const auto visit_part = [&](std::size_t part, Threads& threads) {
        Group group;
        for (std::size_t frame = part * count() / parts(); frame < (part + 1) * count() / parts(); ++frame) {
            if (stop) throw Interrupted();
            gather(group, *this, frame);
            visit(part, frame, group, threads);
        }
    };
    constexpr std::size_t fewest_rows_to_share = 4096;
    Threads threads(rows() < fewest_rows_to_share ? 1 : 0);
    const bool are_frames_small = rows() < fewest_rows_to_share * count();
    if (are_frames_small || parts() >= 4 * static_cast<std::size_t>(threads.count())) {
        threads.parallel_for(parts(), [&](std::size_t part, int) {
            Threads one(1);
            visit_part(part, one);
        });
    } else {
        for (std::size_t part = 0; part < parts(); ++part) visit_part(part, threads);
    }
}

std::array<Axis, 3> Frames::window() const {
    std::array<Axis, 3> sides{Axis{0, 0}, Axis{0, 0}, Axis{0, 0}};
    for (int a = 0; a < topology.dimensions; ++a) {
        Axis& side = sides[a] = topology.axes[a];
        if (side.edge == Edge::wrap) continue;
        if (std::isinf(side.lo)) side.lo = INFINITY;
        if (std::isinf(side.hi)) side.hi = -INFINITY;
        for (std::size_t row = 0; row < rows(); ++row) {
            if (!positions.has(row)) continue;
            side.lo = std::min(side.lo, positions.at(row)[a]);
            side.hi = std::max(side.hi, positions.at(row)[a]);
        }
        if (side.lo > side.hi) side = {0, 0};
    }
    return sides;
}

}  // namespace shoal::measures
