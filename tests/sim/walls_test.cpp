// No pet ever crosses a wall, and none stops unless a wall is in its way.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <rapidcheck.h>

#include <cmath>
#include <numbers>
#include <set>

#include "base/mix.hpp"
#include "support/models.hpp"

namespace shoal::test::walls {
namespace {

using Point = std::array<double, 2>;

Point along(const Point& from, const Point& way, double share) {
    return {from[0] + way[0] * share, from[1] + way[1] * share};
}

double length_of(const Point& way) {
    return std::hypot(way[0], way[1]);
}

// RapidCheck picks the world and a key. The many small choices follow from the key, which is much quicker.
class Dice {
public:
    explicit Dice(std::uint64_t key) : key_(key) {}

    int whole(int count) { return static_cast<int>(below(mix(key_, throws_++), count)); }
    double between(double low, double high) { return low + (high - low) * fraction_of(mix(key_, throws_++)); }
    double one_of(std::initializer_list<double> values) { return values.begin()[whole(values.size())]; }

private:
    std::uint64_t key_;
    std::uint64_t throws_ = 0;
};

int any_from(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

// The edge rules, written afresh. Positions lie from `low` to `low + span`.
struct Area {
    std::string topology;
    Point low{};
    Point span{};

    [[nodiscard]] bool wraps(int axis) const {
        return topology == "torus" || topology == (axis == 0 ? "wrap-x" : "wrap-y");
    }

    [[nodiscard]] double folded(int axis, double coordinate) const {
        if (topology == "open") return coordinate;
        const double reach = coordinate - low[axis];
        const auto within = [&](double period) { return reach - period * std::floor(reach / period); };
        if (wraps(axis)) return low[axis] + within(span[axis]);
        if (topology != "bounce" || span[axis] == 0) return low[axis] + std::clamp(reach, 0.0, span[axis]);
        return low[axis] + span[axis] - std::abs(within(2 * span[axis]) - span[axis]);
    }

    [[nodiscard]] Point folded(const Point& point) const {
        return {folded(0, point[0]), folded(1, point[1])};
    }

    [[nodiscard]] double distance(const Point& a, const Point& b) const {
        Point apart = along(folded(a), folded(b), -1);
        for (const int axis : {0, 1}) {
            if (wraps(axis)) apart[axis] = std::remainder(apart[axis], span[axis]);
        }
        return length_of(apart);
    }

    // Often on an edge, a border between patches or a corner.
    Point any_point(Dice& dice) const {
        Point point{};
        for (const int axis : {0, 1}) {
            const double anywhere = dice.between(low[axis], low[axis] + span[axis]);
            point[axis] = dice.whole(3) == 0 ? anywhere : std::round(2 * anywhere) / 2;
        }
        return point;
    }
};

// Each ant notes the way that it would go if there were no walls.
constexpr std::string_view ants_that_move = R"(
pets:
  ants:
    command: number
    far: number
    aim-x: number
    aim-y: number
    way: vector
step together:
  ants:
    let aim = vec(aim-x, aim-y)
    where command = 0:
      way := direction * far
      forward(far)
    otherwise where command = 1:
      way := aim
      move(aim)
    otherwise:
      way := limit(offset-to(aim), far)
      move-towards(aim, far)
)";

const Model& model_with(const std::string& world, const std::string& topology) {
    static std::map<std::string, Model> compiled;
    const std::string source = fmt::format("{}  topology: {}{}", world, topology, ants_that_move);
    if (!compiled.contains(source)) compiled.emplace(source, Model::from_source(source, "m.pet"));
    return compiled.at(source);
}

enum class Command : std::uint8_t { forward, move, move_towards };

struct Order {
    Command command = Command::forward;
    double far = 0;
    double heading = 0;
    Point aim{};
};

Order any_order(const Area& area, Dice& dice) {
    const double size = std::max({area.span[0], area.span[1], 1.0});
    const double far = dice.one_of({1e-12, 1e-9, 1e-6, 0.5, 1, std::numbers::sqrt2, dice.between(0, 2),
                                    dice.between(0, size), size, dice.between(0, 12 * size)});
    const double heading =
        dice.one_of({45.0 * dice.whole(8), 90.0 * dice.whole(4) + 1e-7, dice.between(0, 360)});
    switch (dice.whole(4)) {
        case 0: return {Command::forward, dice.one_of({far, far, -far}), heading};
        case 1: return {.command = Command::move, .aim{far * (dice.whole(3) - 1), far * (dice.whole(3) - 1)}};
        case 2: return {.command = Command::move, .aim{far * dice.between(-1, 1), far * dice.between(-1, 1)}};
        default: return {.command = Command::move_towards, .far = far, .aim = area.any_point(dice)};
    }
}

Table table_of(const std::string& name, const std::map<std::string, std::vector<double>>& columns) {
    Table table{.name = name, .size = columns.begin()->second.size()};
    for (const auto& [field, values] : columns) table.columns.push_back({.name = field, .values = values});
    return table;
}

std::vector<Point> points_of(Simulation& simulation, const std::string& prefix) {
    const std::vector<double> xs = simulation.field("ants", prefix + "x");
    const std::vector<double> ys = simulation.field("ants", prefix + "y");
    std::vector<Point> points(xs.size());
    for (std::size_t n = 0; n < xs.size(); ++n) points[n] = {xs[n], ys[n]};
    return points;
}

struct Trip {
    int ant;
    Point from;
    Point way;
    Point stop;
};

// An order stands for several ticks, so that ants push at the walls that have stopped them.
std::vector<Trip> trips_of_ants(Simulation& simulation, const Area& area, Dice& dice,
                                const std::function<Order(const Point& from)>& order_for) {
    constexpr int ants = 16;
    std::map<std::string, std::vector<double>> starts;
    for (int n = 0; n < ants; ++n) {
        const Point start = area.any_point(dice);
        starts["x"].push_back(start[0]);
        starts["y"].push_back(start[1]);
    }
    simulation.replace_pets(table_of("ants", starts));

    std::vector<Trip> trips;
    for (const int ticks : {1, 2, 1, 12, 1, 1, 3}) {
        std::map<std::string, std::vector<double>> columns;
        for (const Point& from : points_of(simulation, "")) {
            const Order order = order_for(from);
            columns["command"].push_back(static_cast<double>(order.command));
            columns["far"].push_back(order.far);
            columns["heading"].push_back(order.heading);
            columns["aim-x"].push_back(order.aim[0]);
            columns["aim-y"].push_back(order.aim[1]);
        }
        simulation.set_fields(table_of("ants", columns));
        for (int tick = 0; tick < ticks; ++tick) {
            const std::vector<Point> before = points_of(simulation, "");
            simulation.step();
            const std::vector<Point> ways = points_of(simulation, "way.");
            const std::vector<Point> after = points_of(simulation, "");
            for (int n = 0; n < ants; ++n) trips.push_back({n, before[n], ways[n], after[n]});
        }
    }
    return trips;
}

void require(bool holds, std::string_view fault, const Trip& trip) {
    if (holds) return;
    RC_FAIL(fmt::format("{}: from ({}) by ({}) it reached ({})", fault, fmt::join(trip.from, ", "),
                        fmt::join(trip.way, ", "), fmt::join(trip.stop, ", ")));
}

bool has_arrived(const Area& area, const Trip& trip) {
    const double largest = length_of(area.low) + length_of(area.span) + length_of(trip.from);
    const double rounding = 4e-15 * (1 + largest + length_of(trip.way));
    return area.distance(along(trip.from, trip.way, 1), trip.stop) <= rounding;
}

// Wall patches.

constexpr const char* world_of_patches = R"(
params:
  origin: number = 0
  columns: number = 1
  rows: number = 1
patches:
  wall: boolean
world:
  x: origin..(origin + columns - 1)
  y: (-origin)..(rows - 1 - origin)
)";

class Maze {
public:
    Maze(const std::string& topology, double origin, std::array<int, 2> cells, int percent, Dice& dice)
        : area{topology}, first_{origin, -origin}, cells_(cells), margin_(1e-8 + 1e-15 * std::abs(origin)) {
        for (const int axis : {0, 1}) {
            area.low[axis] = first_[axis] - (area.wraps(axis) ? 0.5 : 0);
            area.span[axis] = cells[axis] - (area.wraps(axis) ? 0 : 1);
        }
        for (int n = 0; n < cells[0] * cells[1]; ++n) flags.push_back(dice.whole(100) < percent ? 1 : 0);
        rooms_.assign(flags.size(), no_room);
        for (int n = 0; n < cells[0] * cells[1]; ++n) flood(n % cells[0], n / cells[0], n);
    }

    static constexpr int no_room = -1;

    // Free patches that share a side are in one room. A wall is in none.
    [[nodiscard]] int room_at(const Point& point) const {
        return rooms_[line_at(1, point[1]) * cells_[0] + line_at(0, point[0])];
    }

    // A way that only grazes a wall may stop there or go on, but one that enters a wall must have stopped.
    [[nodiscard]] bool explains(const Trip& trip) const {
        const std::vector<double> shares = shares_at_borders(trip);
        for (std::size_t n = 0; n + 1 < shares.size(); ++n) {
            const int walls = walls_around(along(trip.from, trip.way, (shares[n] + shares[n + 1]) / 2));
            if (walls == 0) continue;
            if (area.distance(along(trip.from, trip.way, shares[n]), trip.stop) <= leeway(trip)) return true;
            if (walls == 4) return false;
        }
        return has_arrived(area, trip);
    }

    Area area;
    std::vector<double> flags;

private:
    void flood(int column, int row, int room) {
        if (area.wraps(0)) column = (column + cells_[0]) % cells_[0];
        if (area.wraps(1)) row = (row + cells_[1]) % cells_[1];
        if (column < 0 || column >= cells_[0] || row < 0 || row >= cells_[1]) return;
        const int place = row * cells_[0] + column;
        if (flags[place] != 0 || rooms_[place] != no_room) return;
        rooms_[place] = room;
        for (const int side : {-1, 1}) {
            flood(column + side, row, room);
            flood(column, row + side, room);
        }
    }

    // It folds only what is outside, since folding rounds.
    [[nodiscard]] int line_at(int axis, double coordinate) const {
        const bool is_inside = coordinate >= area.low[axis] && coordinate < area.low[axis] + area.span[axis];
        const double inside = is_inside ? coordinate : area.folded(axis, coordinate);
        const double centre = std::floor(inside) + (inside >= std::floor(inside) + 0.5 ? 1 : 0);
        return static_cast<int>(centre - first_[axis]) % cells_[axis];
    }

    // Of the four corners of a tiny square.
    [[nodiscard]] int walls_around(const Point& point) const {
        int walls = 0;
        for (const Point& corner : {Point{-1, -1}, Point{-1, 1}, Point{1, -1}, Point{1, 1}}) {
            walls += room_at(along(point, corner, margin_)) == no_room ? 1 : 0;
        }
        return walls;
    }

    // Between two of these, `walls_around` cannot change.
    [[nodiscard]] std::vector<double> shares_at_borders(const Trip& trip) const {
        std::vector<double> shares{0, 1};
        for (const int axis : {0, 1}) {
            const double least = std::floor(trip.from[axis] + std::min(trip.way[axis], 0.0));
            for (int n = -1; n <= std::abs(trip.way[axis]) + 1 && trip.way[axis] != 0; ++n) {
                for (const double side : {-margin_, margin_}) {
                    const double share = (least + n + 0.5 - trip.from[axis] + side) / trip.way[axis];
                    if (share > 0 && share < 1) shares.push_back(share);
                }
            }
        }
        std::ranges::sort(shares);
        return shares;
    }

    // A small gap to a wall is a long stretch of a way that meets it at a shallow angle.
    static double leeway(const Trip& trip) {
        const double slower = std::min(std::abs(trip.way[0]), std::abs(trip.way[1]));
        return 1e-5 * (slower > 0 ? length_of(trip.way) / slower : 1);
    }

    Point first_;
    std::array<int, 2> cells_;
    double margin_;
    std::vector<int> rooms_;
};

TEST(Walls, OfPatchesKeepEachPetInItsRoom) {
    int stopped = 0;
    int arrived = 0;
    EXPECT_TRUE(rc::check([&](std::uint64_t key) {
        const auto topology = *rc::gen::element<std::string>("box", "torus", "wrap-x", "wrap-y", "bounce");
        const double origin = *rc::gen::element(0.0, -3.0, 1000.0, -1e6, 1e9);
        const std::array cells{any_from(1, 8), any_from(1, 8)};
        Dice dice(key);
        const Maze maze(topology, origin, cells, any_from(5, 55), dice);

        const Params params{{"origin", origin}, {"columns", 1.0 * cells[0]}, {"rows", 1.0 * cells[1]}};
        Simulation simulation(model_with(world_of_patches, topology), {.params = params, .threads = 1});
        simulation.set_fields(table_of("patches", {{"wall", maze.flags}}));
        const auto order_for = [&](const Point&) { return any_order(maze.area, dice); };
        for (const Trip& trip : trips_of_ants(simulation, maze.area, dice, order_for)) {
            if (maze.room_at(trip.from) == Maze::no_room) continue;
            require(maze.room_at(trip.stop) == maze.room_at(trip.from), "it left its room", trip);
            require(maze.explains(trip), "it did not stop at the first wall", trip);
            ++(has_arrived(maze.area, trip) ? arrived : stopped);
        }
    }));
    EXPECT_GT(stopped, arrived / 10);
    EXPECT_GT(arrived, stopped / 10);
}

// Circles and lines.

constexpr const char* world_of_shapes = R"(
params:
  width: number = 1
  height: number = 1
  radius: number = 1
  x0: number = 0
  y0: number = 0
  x1: number = 0
  y1: number = 0
  x2: number = 0
  y2: number = 0
  x3: number = 0
  y3: number = 0
  x4: number = 0
  y4: number = 0
walls:
  circle(vec(x4, y4), radius)
  line(vec(x0, y0), vec(x1, y1), vec(x2, y2), vec(x3, y3), vec(x0, y0))
world:
  size: width, height
)";

// A circle and a closed line of four corners. They may cross each other, themselves and the world's edges.
class Pens {
public:
    Pens(const std::string& topology, const Point& size, Dice& dice) : area{topology, {0, 0}, size} {
        centre_ = area.any_point(dice);
        radius_ = std::min(size[0], size[1]) * dice.one_of({0.25, 0.5, 1e-3, dice.between(0.05, 0.7)});
        const Point shift = along(area.any_point(dice), size, -0.5);
        for (Point& corner : corners_) corner = along(area.any_point(dice), shift, 1);
        if (dice.whole(3) == 0) {
            corners_[1] = {corners_[2][0], corners_[0][1]};
            corners_[3] = {corners_[0][0], corners_[2][1]};
        }
    }

    [[nodiscard]] Params params() const {
        Params params{{"width", area.span[0]}, {"height", area.span[1]}, {"radius", radius_}};
        for (std::size_t n = 0; n <= corners_.size(); ++n) {
            const Point& point = n < corners_.size() ? corners_[n] : centre_;
            params[fmt::format("x{}", n)] = point[0];
            params[fmt::format("y{}", n)] = point[1];
        }
        return params;
    }

    // Each changes whenever its shape is crossed.
    [[nodiscard]] std::array<bool, 2> sides_at(const Point& point) const {
        std::array<bool, 2> sides{};
        for (const Point& image : images_of(point)) {
            sides[0] = sides[0] != (length_of(along(image, centre_, -1)) < radius_);
            for (std::size_t n = 0; n < corners_.size(); ++n) {
                const Point& from = corners_[n];
                const Point& to = corners_[(n + 1) % corners_.size()];
                if ((from[1] > image[1]) == (to[1] > image[1])) continue;
                const double share = (image[1] - from[1]) / (to[1] - from[1]);
                sides[1] = sides[1] != (image[0] < from[0] + share * (to[0] - from[0]));
            }
        }
        return sides;
    }

    [[nodiscard]] double clearance_at(const Point& point) const {
        double least = HUGE_VAL;
        for (const Point& image : images_of(point)) {
            least = std::min(least, std::abs(length_of(along(image, centre_, -1)) - radius_));
            for (std::size_t n = 0; n < corners_.size(); ++n) {
                const Point side = along(corners_[(n + 1) % corners_.size()], corners_[n], -1);
                const Point reach = along(image, corners_[n], -1);
                const double square = std::max(side[0] * side[0] + side[1] * side[1], 1e-300);
                const double share = std::clamp((reach[0] * side[0] + reach[1] * side[1]) / square, 0.0, 1.0);
                least = std::min(least, length_of(along(reach, side, -share)));
            }
        }
        return least;
    }

    // Along a tangent, through a corner, or beside a line.
    Order grazing_order(const Point& from, Dice& dice) const {
        const int corner = dice.whole(4);
        const double times = dice.one_of({1, 2, 1e-3});
        const Point inward = along(centre_, from, -1);
        if (dice.whole(2) == 0) {
            const double aside = std::asin(std::min(radius_ / length_of(inward), 1.0));
            const double angle = std::atan2(inward[1], inward[0]) + dice.one_of({-aside, aside});
            return {Command::forward, times * length_of(inward), angle * 180 / std::numbers::pi};
        }
        const Point start = dice.whole(2) == 0 ? from : corners_[(corner + 1) % 4];
        return {.command = Command::move, .aim = along({}, along(corners_[corner], start, -1), times)};
    }

    Area area;

private:
    [[nodiscard]] std::vector<Point> images_of(const Point& point) const {
        if (!area.wraps(0)) return {point};
        std::vector<Point> images;
        for (const int east : {-1, 0, 1}) {
            for (const int north : {-1, 0, 1}) {
                images.push_back({point[0] + east * area.span[0], point[1] + north * area.span[1]});
            }
        }
        return images;
    }

    Point centre_{};
    double radius_ = 0;
    std::array<Point, 4> corners_{};
};

TEST(Walls, OfShapesKeepEachPetOnItsSide) {
    int stopped = 0;
    int arrived = 0;
    EXPECT_TRUE(rc::check([&](std::uint64_t key) {
        const auto topology = *rc::gen::element<std::string>("box", "torus", "bounce", "open");
        const double unit = *rc::gen::element(1.0, 1e4);
        Dice dice(key);
        const Pens pens(topology, {unit * any_from(2, 12), unit * any_from(2, 12)}, dice);

        Simulation simulation(model_with(world_of_shapes, topology), {.params = pens.params(), .threads = 1});
        const auto order_for = [&](const Point& from) {
            return dice.whole(2) == 0 ? any_order(pens.area, dice) : pens.grazing_order(from, dice);
        };
        // An ant that was put on a wall has no side until it has come clear, and keeps one from then on.
        std::set<int> with_a_side;
        for (const Trip& trip : trips_of_ants(simulation, pens.area, dice, order_for)) {
            if (pens.clearance_at(trip.from) > 1e-7 * unit) with_a_side.insert(trip.ant);
            if (!with_a_side.contains(trip.ant)) continue;
            require(pens.clearance_at(trip.stop) > 1e-13 * unit, "it is on a wall", trip);
            require(pens.sides_at(trip.stop) == pens.sides_at(trip.from), "it changed sides", trip);
            const bool is_there = has_arrived(pens.area, trip);
            require(is_there || pens.clearance_at(trip.stop) < 1e-5 * unit, "nothing stopped it", trip);
            ++(is_there ? arrived : stopped);
        }
    }));
    EXPECT_GT(stopped, arrived / 10);
    EXPECT_GT(arrived, stopped / 10);
}

}  // namespace
}  // namespace shoal::test::walls
