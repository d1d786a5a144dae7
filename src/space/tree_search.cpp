// Searches of the k-d tree: the nearer side first, and no node that lies beyond the worst point kept.
#include <bit>

#include "base/wide_vectors.hpp"
#include "space/tree.hpp"

namespace shoal::space {

class TreeSearch {
public:
    TreeSearch(const Tree& tree, const Vec& centre, std::int64_t skip, std::size_t most_wanted = SIZE_MAX)
        : tree_(tree),
          topology_(tree.topology_),
          centre_(topology_.fold(centre)),
          skip_(skip),
          most_wanted_(most_wanted) {
        if (!tree.removed_.points.empty()) pass_over(tree.removed_);
        for (int a = 0; a < topology_.dimensions; ++a) {
            const Axis& axis = topology_.axes[a];
            if (axis.edge == Edge::wrap) periods_[a] = axis.length();
            if (axis.edge == Edge::offset_reflect) look_over_poles(a);
        }
    }

    void pass_over(const Tree::Taken& taken) { taken_ = &taken; }

    // Calls offer(found, leaf) for each point whose rank is within `bound`, which offer() may lower.
    template <class Offer>
    [[gnu::always_inline]] void run(const double& bound, Offer offer) const {
        if (tree_.ids_.empty() || std::isnan(centre_[0] + centre_[1] + centre_[2])) return;
        if (topology_.metric == Metric::manhattan) return walk<Metric::manhattan>(bound, offer);
        if (topology_.metric == Metric::chebyshev) return walk<Metric::chebyshev>(bound, offer);
        walk<Metric::euclidean>(bound, offer);
    }

private:
    static constexpr double a_hair_less = 0.999;

    [[nodiscard, gnu::always_inline]] std::uint32_t points_in(std::size_t node) const {
        return taken_ != nullptr ? taken_->left_in_node[node]
                                 : tree_.nodes_[node].end - tree_.nodes_[node].begin;
    }

    // A point is as far over a pole from the centre as it is directly from the centre's mirror image.
    void look_over_poles(int a) {
        const Axis& axis = topology_.axes[a];
        const Axis& round = topology_.axes[a - 1];
        has_poles_ = true;
        const double gap = std::min(centre_[a] - axis.lo, axis.hi - 1 - centre_[a]);
        to_pole_ =
            topology_.confines ? rank_of({std::max(gap, 0.0) * a_hair_less, 0, 0}, topology_.metric) : 0;

        Vec opposite = centre_;
        opposite[a - 1] += round.length() / 2;
        images_.fill(topology_.fold(opposite));
        images_[0][a] = 2 * axis.lo - centre_[a];
        images_[1][a] = 2 * axis.hi - centre_[a] - 1;
        for (const double term : {axis.lo, axis.hi, round.lo, round.hi, centre_[a]})
            image_error_ += std::abs(term) * 0x1p-48;
    }

    template <Metric Kind>
    [[nodiscard, gnu::always_inline]] double least_rank(const Tree::Node& node) const {
        double least = rank_of(node.gaps_to(centre_, periods_), Kind);
        if (least <= to_pole_) return least;
        for (const Vec& image : images_) {
            Vec gaps = node.gaps_to(image, periods_);
            for (double& gap : gaps) gap = std::max(0.0, gap * a_hair_less - image_error_);
            least = std::min(least, rank_of(gaps, Kind));
        }
        return least;
    }

    template <Metric Kind, class Offer>
    [[gnu::always_inline]] void walk(const double& bound, Offer& offer) const {
        struct Waiting {
            std::size_t node;
            double least;  // from the split alone, which rules most nodes out without a look at them
        };
        std::array<Waiting, 64> waiting;
        std::size_t count = 0;
        waiting[count++] = {1, 0};
        while (count > 0) {
            auto [node, least] = waiting[--count];
            if (least > bound || points_in(node) == 0) continue;
            if (least_rank<Kind>(tree_.nodes_[node]) > bound) continue;
            while (node < tree_.first_leaf_) {
                const Tree::Node& parent = tree_.nodes_[node];
                // Ties go to the lowest ids. Coincident points are split by id, so the first half may hold
                // enough.
                if (parent.is_pile && points_in(2 * node) > most_wanted_) {
                    node *= 2;
                    continue;
                }
                const int a = parent.axis;
                const double gap = centre_[a] - parent.split;
                const double span = std::max(centre_[a] - parent.low[a], parent.high[a] - centre_[a]);
                const double nearest = std::max(std::min(std::abs(gap), periods_[a] - span), 0.0);
                node = 2 * node + (gap >= 0 ? 1 : 0);
                waiting[count++] = {node ^ 1, std::min(rank_of({nearest, 0, 0}, Kind), to_pole_)};
            }
            scan<Kind>(node, bound, offer);
        }
    }

    template <Metric Kind, class Offer>
    [[gnu::always_inline]] void scan(std::size_t node, const double& bound, Offer& offer) const {
        const Tree::Node& leaf = tree_.nodes_[node];
        std::array<double, Tree::leaf_size> ranks;
        const std::array<const double*, 3> along{&tree_.coordinates_[0][leaf.begin],
                                                 &tree_.coordinates_[1][leaf.begin],
                                                 &tree_.coordinates_[2][leaf.begin]};
        const std::size_t size = leaf.end - leaf.begin;
        // The columns are padded, and a loop of fixed length goes on lanes without a remainder.
        for (std::size_t i = 0; i < Tree::leaf_size; ++i) {
            Vec gaps{};
            for (int a = 0; a < 3; ++a) {
                const double gap = std::abs(along[a][i] - centre_[a]);
                gaps[a] = std::min(gap, periods_[a] - gap);
            }
            ranks[i] = rank_of(gaps, Kind);
        }
        const bool sees_a_pole = has_poles_ && to_pole_ <= bound;
        for (std::size_t i = 0; sees_a_pole && i < size; ++i) {
            ranks[i] = rank_of(topology_.offset(centre_, {along[0][i], along[1][i], along[2][i]}), Kind);
        }

        // Those within the bound are listed first, without a branch, since most points are too far.
        std::uint32_t candidates = 0;
        for (std::size_t i = 0; i < Tree::leaf_size; ++i) candidates |= (ranks[i] <= bound ? 1U : 0U) << i;
        for (candidates &= (1U << size) - 1; candidates != 0; candidates &= candidates - 1) {
            const int n = std::countr_zero(candidates);
            const std::size_t place = leaf.begin + n;
            const std::int32_t point = tree_.indices_[place];
            if (point == skip_ || (taken_ != nullptr && taken_->points[point])) continue;
            offer(Found{ranks[n], tree_.ids_[place], point}, node);
        }
    }

    const Tree& tree_;
    const Topology& topology_;
    Vec centre_;
    std::int64_t skip_;
    std::size_t most_wanted_;
    const Tree::Taken* taken_ = nullptr;
    Vec periods_{infinity, infinity, infinity};
    double to_pole_ = infinity;  // no way over a pole has a lower rank
    std::array<Vec, 2> images_{};
    double image_error_ = 0;  // Topology::offset() mirrors the other point, and so rounds differently
    bool has_poles_ = false;
};

namespace {

constexpr std::size_t few = 8;

// A heap would branch unpredictably at each point. For a few neighbours, the least ranks are kept sorted
// by min and max alone, and the points that were ever among them are sorted out afterwards.
[[gnu::always_inline]] inline void find_few(const TreeSearch& search, std::size_t count,
                                            std::vector<Found>& found) {
    std::array<double, few> least{};
    for (std::size_t i = 0; i < few; ++i) least[i] = i < few - count ? -infinity : infinity;
    double bound = infinity;
    search.run(bound, [&](const Found& point, std::size_t) {
        found.push_back(point);
        for (std::size_t i = few - 1; i > 0; --i)
            least[i] = std::min(least[i], std::max(least[i - 1], point.rank));
        least[0] = std::min(least[0], point.rank);
        bound = least.back();
    });

    std::size_t kept = 0;
    for (const Found point : found) {
        found[kept] = point;
        kept += point.rank <= bound ? 1 : 0;
    }
    if (kept > few) {
        std::partial_sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(count),
                          found.begin() + static_cast<std::ptrdiff_t>(kept));
    } else {
        std::array<Found, few> unsorted{};
        std::copy_n(found.begin(), kept, unsorted.begin());
        for (const Found& point : std::span(unsorted).first(kept)) {
            const auto goes_before = [&](const Found& other) { return other < point; };
            found[std::count_if(unsorted.begin(), unsorted.begin() + kept, goes_before)] = point;
        }
    }
    found.resize(std::min(kept, count));
}

}  // namespace

void Tree::nearest(const Vec& centre, std::size_t count, std::int64_t skip, std::vector<Found>& found) const {
    found.clear();
    if (count == 0) return;
    if (count <= few)
        return on_wide_vectors([&] { find_few(TreeSearch(*this, centre, skip, count), count, found); });

    double bound = std::numeric_limits<double>::infinity();
    TreeSearch(*this, centre, skip, count).run(bound, [&](const Found& point, std::size_t) {
        if (found.size() == count) {
            if (!(point < found.front())) return;
            std::pop_heap(found.begin(), found.end());
            found.pop_back();
        }
        found.push_back(point);
        std::push_heap(found.begin(), found.end());
        if (found.size() == count) bound = found.front().rank;
    });
    std::sort_heap(found.begin(), found.end());
}

void Tree::within(const Vec& centre, double rank, std::int64_t skip, std::vector<Found>& found) const {
    found.clear();
    TreeSearch(*this, centre, skip).run(rank, [&](const Found& point, std::size_t) {
        found.push_back(point);
    });
}

Tree::Taken Tree::nothing_taken() const {
    Taken taken{std::vector<bool>(point_count_), {}};
    for (const Node& node : nodes_) taken.left_in_node.push_back(node.end - node.begin);
    return taken;
}

void Tree::take_within(const Vec& centre, double rank, Taken& taken,
                       std::vector<std::int32_t>& indices) const {
    TreeSearch search(*this, centre, -1);
    search.pass_over(taken);
    search.run(rank, [&](const Found& point, std::size_t leaf) {
        indices.push_back(point.index);
        taken.take(point.index, leaf);
    });
}

}  // namespace shoal::space
