#include "space/bisection.hpp"

namespace shoal::space {
namespace {

constexpr std::size_t sites_in_a_leaf = 6;

struct SiteBox {
    Site low;
    Site high;

    explicit SiteBox(std::span<const Site> sites) : low(sites[0]), high(sites[0]) {
        bool has_one_lap = true;
        Vec2 least = low.position;
        Vec2 most = high.position;
        for (const Site& site : sites) {
            has_one_lap &= site.shares_laps_with(sites[0]);
            for (int a = 0; a < 2; ++a) {
                least[a] = std::min(least[a], site.position[a]);
                most[a] = std::max(most[a], site.position[a]);
            }
        }
        low.position = least;
        high.position = most;
        if (has_one_lap) return;
        for (const Site& site : sites) {
            for (int a = 0; a < 2; ++a) {
                low.laps[a] = std::min(low.laps[a], site.laps[a]);
                high.laps[a] = std::max(high.laps[a], site.laps[a]);
            }
        }
    }

    [[nodiscard]] bool spans_a_seam() const { return !low.shares_laps_with(high); }

    [[nodiscard]] int longer_axis() const {
        if (spans_a_seam()) return high.laps[1] - low.laps[1] > high.laps[0] - low.laps[0] ? 1 : 0;
        return high.position[1] - low.position[1] > high.position[0] - low.position[0] ? 1 : 0;
    }
};

// As std::partition, but with no jump for the processor to guess. It gives how many are lower.
template <class IsLower>
std::size_t move_to_front(std::span<Site> sites, const IsLower& is_lower) {
    std::size_t lower = 0;
    for (Site& place : sites) {
        const bool moves = is_lower(place);
        std::swap(place, sites[lower]);
        lower += moves ? 1 : 0;
    }
    return lower;
}

struct SitesCut {
    Site pivot;
    std::size_t lower;
};

SitesCut cut_at_seam(std::span<Site> sites, const SiteBox& box, int axis) {
    Site pivot{{-infinity, -infinity}};
    pivot.laps[axis] = box.high.laps[axis];
    return {pivot, move_to_front(sites, [&](const Site& site) { return precedes(site, pivot, axis); })};
}

SitesCut cut_at_midpoint(std::span<Site> sites, const SiteBox& box, int axis) {
    const double midpoint = box.low.position[axis] / 2 + box.high.position[axis] / 2;
    Site pivot{.position = {-infinity, -infinity}, .laps = box.low.laps};
    pivot.position[axis] = midpoint;
    return {pivot, move_to_front(sites, [&](const Site& site) { return site.position[axis] < midpoint; })};
}

// The sites of one spot stay on one side.
SitesCut cut_at_median(std::span<Site> sites, int axis) {
    const auto is_before = [axis](const Site& a, const Site& b) { return precedes(a, b, axis); };
    const auto median = sites.begin() + std::ssize(sites) / 2;
    std::nth_element(sites.begin(), median, sites.end(), is_before);
    const Site pivot = *median;
    const std::size_t lower = move_to_front(sites, [&](const Site& site) { return is_before(site, pivot); });
    if (lower > 0) return {pivot, lower};

    const std::size_t on_pivot = move_to_front(sites, [&](const Site& site) { return site.is_on(pivot); });
    return {std::ranges::min(sites.subspan(on_pivot), is_before), on_pivot};
}

}  // namespace

void Bisection::build(std::span<Site> sites, Threads& threads) {
    const auto size = static_cast<std::int32_t>(sites.size());
    cuts_.resize(sites.size());
    const std::size_t grain = std::max(task_size(8192), sites_in_a_leaf);
    std::size_t last_level = 1;
    while (sites.size() / last_level > grain) last_level *= 2;
    top_.assign(2 * last_level, {});

    top_[1] = {0, size, cut(sites, 0, size)};
    for (std::size_t level = 1; level < last_level; level *= 2) {
        threads.parallel_for(level, [&](std::size_t i, int) {
            const std::size_t n = level + i;
            if (top_[n].is_leaf()) return;
            cut_halves(sites, top_[n]);
            top_[2 * n] = lower(top_[n]);
            top_[2 * n + 1] = upper(top_[n]);
        });
    }
    threads.parallel_for(last_level, [&](std::size_t i, int) { cut_below(sites, top_[last_level + i]); });
}

Bisection::Piece Bisection::leaf_at(const Site& place) const {
    Piece piece = top_[1];
    while (!piece.is_leaf()) {
        const Cut& made = cuts_[piece.middle];
        piece = precedes(place, made.pivot, made.axis) ? lower(piece) : upper(piece);
    }
    return piece;
}

std::int32_t Bisection::cut(std::span<Site> sites, std::int32_t begin, std::int32_t end) {
    const std::span<Site> piece = sites.subspan(begin, end - begin);
    if (piece.empty()) return 0;
    const SiteBox box(piece);
    if (box.low.is_on(box.high)) return 0;
    const int axis = box.longer_axis();
    if (piece.size() <= sites_in_a_leaf) {
        std::ranges::sort(piece, [axis](const Site& a, const Site& b) { return precedes(a, b, axis); });
        return 0;
    }

    // The midpoint is much cheaper to find than the median, but among clumps it may cut off very few.
    SitesCut made = box.spans_a_seam() ? cut_at_seam(piece, box, axis) : cut_at_midpoint(piece, box, axis);
    const bool is_lopsided = std::min(made.lower, piece.size() - made.lower) * 16 < piece.size();
    if (is_lopsided && !box.spans_a_seam()) made = cut_at_median(piece, axis);

    const std::int32_t middle = begin + static_cast<std::int32_t>(made.lower);
    cuts_[middle] = {.pivot = made.pivot, .axis = axis};
    return middle;
}

void Bisection::cut_halves(std::span<Site> sites, const Piece& piece) {
    cuts_[piece.middle].lower_middle = cut(sites, piece.begin, piece.middle);
    cuts_[piece.middle].upper_middle = cut(sites, piece.middle, piece.end);
}

void Bisection::cut_below(std::span<Site> sites, const Piece& piece) {
    if (piece.is_leaf()) return;
    cut_halves(sites, piece);
    cut_below(sites, lower(piece));
    cut_below(sites, upper(piece));
}

}  // namespace shoal::space
