#include "space/voronoi_cell.hpp"

#include <utility>

#include "space/predicates.hpp"

namespace shoal::space {

void VoronoiCell::start(const Topology& topology, const Vec& centre) {
    plane_ = Plane(topology);
    sides_.clear();
    outline_.clear();
    on_centre_.clear();
    nearest_images_.clear();
    has_far_images_ = false;
    has_centre_ = is_in_plane(centre);
    if (!has_centre_) return;

    centre_ = plane_.site_at(centre);
    for (const int direction : {1, -1}) {
        start_side(0, direction);
        start_side(1, direction);
    }
}

void VoronoiCell::start_side(int axis, int direction) {
    if (plane_.wraps(axis)) {
        Site own_image = centre_;
        own_image.laps[axis] = static_cast<std::int16_t>(direction);
        outline_.push_back(keep(bisector(own_image)));
        return;
    }
    const double end = direction > 0 ? plane_.axis(axis).hi : plane_.axis(axis).lo;
    if (!std::isfinite(end)) return;
    const Side side = wall(axis, direction, end);
    if (side.lift >= 0) outline_.push_back(keep(side));
}

void VoronoiCell::add(const Vec& position, std::int32_t index) {
    if (!has_centre_ || !is_in_plane(position)) return;
    Site site = plane_.site_at(position, index);
    if (site.is_on(centre_)) return on_centre_.push_back(index);

    for (int a = 0; a < 2; ++a) {
        const double gap = site.position[a] - centre_.position[a];
        if (plane_.wraps(a) && std::abs(gap) > plane_.axis(a).length() / 2) site.laps[a] = gap > 0 ? -1 : 1;
    }
    if (plane_.wraps(0) || plane_.wraps(1)) nearest_images_.push_back(site);
    clip(bisector(site));
}

// The centre's own images keep the cell within half a length of it. So along each axis, only the nearest
// image on either side can matter. The farther one seldom does, and is left until the cell is small.
void VoronoiCell::add_far_images() {
    if (nearest_images_.empty()) return;
    const double limit = reach();
    for (const Site& nearest : nearest_images_) {
        const Vec2 offset = plane_.offset(centre_, nearest);
        Steps back{};
        for (int a = 0; a < 2; ++a) {
            const bool is_in_reach = plane_.axis(a).length() - std::abs(offset[a]) <= limit;
            if (plane_.wraps(a) && offset[a] != 0 && is_in_reach) back[a] = offset[a] > 0 ? -1 : 1;
        }
        const auto add_image = [&](int x, int y) {
            Site image = nearest;
            image.laps[0] += x;
            image.laps[1] += y;
            clip(bisector(image));
            has_far_images_ = true;
        };
        if (back[0] != 0) add_image(back[0], 0);
        if (back[1] != 0) add_image(0, back[1]);
        if (back[0] != 0 && back[1] != 0) add_image(back[0], back[1]);
    }
    nearest_images_.clear();
}

// A site can only cut a corner off if it is less than twice as far away as that corner.
double VoronoiCell::reach() const {
    if (outline_.size() < 3) return infinity;
    double squared_reach = 0;
    for (std::size_t place = 0; place < outline_.size(); ++place) {
        const Side& a = side_at(place);
        const Side& b = side_at(after(place));
        const double least_cross = cross(a.normal, b.normal) - cross_error(a.normal, b.normal);
        const double error =
            rounding_bound * (a.lift_size() * b.normal_size() + b.lift_size() * a.normal_size());
        const Vec2 twice_corner{
            (std::abs(a.lift * b.normal[1] - b.lift * a.normal[1]) + error) / least_cross,
            (std::abs(a.lift * b.normal[0] - b.lift * a.normal[0]) + error) / least_cross};
        const double squared = squared_length(twice_corner);
        if (least_cross <= 0 || !std::isfinite(squared)) return infinity;
        squared_reach = std::max(squared_reach, squared);
    }

    // The caller's distances are rounded too, and across a seam by a share of the world's length.
    double reach = std::sqrt(squared_reach) * (1 + rounding_bound) + underflow_bound;
    for (int a = 0; a < 2; ++a) {
        if (plane_.wraps(a)) reach += rounding_bound * plane_.axis(a).length();
    }
    return reach;
}

void VoronoiCell::neighbors(std::vector<std::int32_t>& found) {
    add_far_images();
    found = on_centre_;
    for (const std::int32_t first : outline_) {
        for (std::int32_t side = first; side >= 0; side = sides_[side].twin) {
            const std::int32_t index = sides_[side].border.site.index;
            if (index >= 0) found.push_back(index);
        }
    }
    if (has_far_images_) {
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
    }
}

VoronoiCell::Side VoronoiCell::bisector(const Site& site) const {
    const Vec2 offset = plane_.offset(centre_, site);
    return {{site}, offset, squared_length(offset)};
}

VoronoiCell::Side VoronoiCell::wall(int axis, int direction, double at) const {
    Side side{{centre_}, {}, 2 * direction * (at - centre_.position[axis])};
    side.border.site.position[axis] = at;
    side.border.wall[axis] = static_cast<std::int16_t>(direction);
    side.normal[axis] = direction;
    return side;
}

double VoronoiCell::Side::normal_size() const {
    return std::abs(normal[0]) + std::abs(normal[1]) + underflow_bound;
}

double VoronoiCell::Side::lift_size() const {
    return lift + underflow_bound;
}

// 1 if the second normal is less than half a turn anticlockwise of the first, and 0 if they are parallel.
inline int VoronoiCell::turn(const Side& from, const Side& to) const {
    const double sine = cross(from.normal, to.normal);
    if (std::abs(sine) > cross_error(from.normal, to.normal)) return sine > 0 ? 1 : -1;
    return exact_cross_sign(plane_, centre_, from.border, to.border);
}

// Whether a side has any length between two others: they leave the cell open, or it cuts off their corner.
bool VoronoiCell::is_needed(const Side& before, const Side& side, const Side& after) const {
    if (turn(before, after) <= 0) return true;
    double determinant = 0;
    double size = 0;
    const auto add_term = [&](const Side& a, const Side& b, const Side& c) {
        determinant += a.lift * cross(b.normal, c.normal);
        size += a.lift_size() * (b.normal_size() * c.normal_size());
    };
    add_term(before, side, after);
    add_term(side, after, before);
    add_term(after, before, side);
    if (std::abs(determinant) > rounding_bound * size) return determinant > 0;
    return exact_lifted_sign(plane_, centre_, before.border, side.border, after.border) > 0;
}

// Of two sides that face one way, the nearer cuts off the corner that the other makes with any third.
bool VoronoiCell::is_nearer(const Side& side, const Side& parallel) const {
    const auto [x, y] = parallel.normal;
    const Side across =
        x != 0 ? wall(1, x > 0 ? 1 : -1, centre_.position[1]) : wall(0, y > 0 ? -1 : 1, centre_.position[0]);
    return is_needed(parallel, side, across);
}

void VoronoiCell::clip(const Side& side) {
    const bool faces_up = side.faces_up();
    std::size_t place = 0;
    for (std::size_t end = outline_.size(); place < end;) {
        const std::size_t middle = (place + end) / 2;
        const Side& other = side_at(middle);
        const int order = other.faces_up() == faces_up ? turn(other, side) : (faces_up ? -1 : 1);
        if (order == 0) return clip_parallel(side, middle);
        place = order > 0 ? middle + 1 : place;
        end = order > 0 ? end : middle;
    }
    if (outline_.size() >= 2) {
        const std::size_t previous = before(place);
        if (!is_needed(side_at(previous), side, side_at(after(previous)))) return;
    }
    outline_.insert(outline_.begin() + static_cast<std::ptrdiff_t>(place), keep(side));
    drop_hidden_sides(place);
}

void VoronoiCell::clip_parallel(const Side& side, std::size_t place) {
    const Side& old = side_at(place);
    if (!old.border.is_wall() && old.border.site.is_on(side.border.site)) {
        const std::int32_t twin = std::exchange(outline_[place], keep(side));
        sides_.back().twin = twin;
    } else if (is_nearer(side, old)) {
        outline_[place] = keep(side);
        drop_hidden_sides(place);
    }
}

// Drops the sides next to a new one that it has left with no length.
void VoronoiCell::drop_hidden_sides(std::size_t place) {
    const auto drop_if_hidden = [&](std::size_t other) {
        if (outline_.size() < 3) return false;
        if (is_needed(side_at(before(other)), side_at(other), side_at(after(other)))) return false;
        outline_.erase(outline_.begin() + static_cast<std::ptrdiff_t>(other));
        if (other < place) --place;
        return true;
    };
    while (drop_if_hidden(after(place))) {
    }
    while (drop_if_hidden(before(place))) {
    }
}

std::int32_t VoronoiCell::keep(const Side& side) {
    sides_.push_back(side);
    return static_cast<std::int32_t>(sides_.size()) - 1;
}

}  // namespace shoal::space
