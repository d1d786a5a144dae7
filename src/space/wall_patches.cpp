// A move is followed patch by patch (Amanatides and Woo, 1987). Each axis is unfolded, so that the way is
// straight, and its edge rule says which patch stands at each place along it.
#include "space/wall_patches.hpp"

namespace shoal::space {
namespace {

constexpr double gap_to_a_wall = 1e-6;

// A way that passes this near to a corner passes through it, so that rounding cannot spoil a diagonal.
constexpr double width_of_a_corner = 1e-9;

double nearest_centre(double coordinate) {
    const double whole = std::floor(coordinate);
    return coordinate - whole >= 0.5 ? whole + 1 : whole;
}

// The borders between patches that a move crosses along one axis.
class Crossings {
public:
    Crossings(const Axis& axis, const GridAxis& grid, double from, double way)
        : edge_(axis.edge), first_(grid.origin + 0.5), cells_(grid.cells), from_(from), way_(way) {
        centre_ = within_reach(nearest_centre(from));
        last_ = within_reach(nearest_centre(from + way));
    }

    [[nodiscard]] bool is_done() const { return centre_ == last_; }

    // The share of the way at which the next comes.
    [[nodiscard]] double next() const {
        return is_done() ? infinity : (centre_ + std::copysign(0.5, way_) - from_) / way_;
    }
    void cross() { centre_ += std::copysign(1.0, way_); }

    // The present column or row.
    [[nodiscard]] std::int64_t line() const {
        const auto place = static_cast<std::int64_t>(centre_ - first_);
        if (place >= 0 && place < cells_) return place;
        const std::int64_t period = edge_ == Edge::wrap ? cells_ : 2 * (cells_ - 1);
        const std::int64_t rest = (place % period + period) % period;
        return rest < cells_ ? rest : period - rest;
    }

private:
    [[nodiscard]] double within_reach(double centre) const {
        const bool stops = edge_ == Edge::clamp || cells_ == 1;
        return stops ? std::clamp(centre, first_, first_ + static_cast<double>(cells_ - 1)) : centre;
    }

    Edge edge_;
    double first_;
    std::int64_t cells_;
    double from_;
    double way_;
    double centre_;
    double last_;
};

class PatchWalk {
public:
    PatchWalk(const Topology& topology, const Grid& patches, const std::uint8_t* walls, const Move& move)
        : topology_(topology),
          patches_(patches),
          walls_(walls),
          move_(move),
          axes_{{{topology.axes[0], patches.axis(0), move.from[0], move.way[0]},
                 {topology.axes[1], patches.axis(1), move.from[1], move.way[1]}}},
          cell_(present_cell()),
          is_leaving_(is_wall(cell_)) {}

    WallStop follow() {
        const double length = std::max(std::abs(move_.way[0]), std::abs(move_.way[1]));
        std::int64_t steps_left =
            most_laps_of_a_move * (std::int64_t{patches_.axis(0).cells} + patches_.axis(1).cells);
        while (!axes_[0].is_done() || !axes_[1].is_done()) {
            if (steps_left-- == 0) return {.end = move_.from, .is_too_long = true};
            const std::array next{axes_[0].next(), axes_[1].next()};
            const int axis = next[1] < next[0] ? 1 : 0;
            axes_[axis].cross();
            if (std::abs(next[0] - next[1]) * length <= width_of_a_corner) axes_[1 - axis].cross();

            const Cell entered = present_cell();
            if (!can_enter(entered)) return stop_before(next[axis], std::abs(move_.way[axis]));
            cell_ = entered;
            is_leaving_ = is_leaving_ && is_wall(cell_);
        }
        return can_land(move_.end) ? WallStop{move_.end} : stop_before(1, length);
    }

private:
    using Cell = std::array<std::int64_t, 2>;

    [[nodiscard]] Cell present_cell() const { return {axes_[0].line(), axes_[1].line()}; }
    [[nodiscard]] bool is_wall(Cell cell) const {
        return walls_[cell[1] * patches_.axis(0).cells + cell[0]] != 0;
    }

    [[nodiscard]] bool can_enter(Cell cell) const {
        return is_leaving_ ||
               !(is_wall(cell) || (is_wall({cell[0], cell_[1]}) && is_wall({cell_[0], cell[1]})));
    }

    // The edge rules round, and so may put a point just inside the next patch.
    [[nodiscard]] bool can_land(const Vec& point) const {
        const Vec placed = topology_.place(point).position;
        return can_enter({patches_.cell_along(0, placed[0]), patches_.cell_along(1, placed[1])});
    }

    // Far from the origin the usual gap is lost in rounding, and a wider one is needed.
    [[nodiscard]] WallStop stop_before(double share, double speed) const {
        for (double gap = gap_to_a_wall; gap < 1 && gap < share * speed; gap *= 8) {
            const Vec end = move_.after(share - gap / speed);
            if (can_land(end)) return {end, true};
        }
        return {move_.from, true};
    }

    const Topology& topology_;
    const Grid& patches_;
    const std::uint8_t* walls_;
    const Move& move_;
    std::array<Crossings, 2> axes_;
    Cell cell_;
    bool is_leaving_;  // it began inside a wall, and has not come out yet
};

}  // namespace

WallStop stop_at_wall_patches(const Topology& topology, const Grid& patches, const std::uint8_t* walls,
                              const Move& move) {
    return PatchWalk(topology, patches, walls, move).follow();
}

}  // namespace shoal::space
