// A walk over pairs of nodes of the k-d tree. Two nodes whose pairs all fall in one bin are added whole.
#include "space/pair_sums.hpp"

#include <bit>

#include "base/wide_vectors.hpp"
#include "shoal/error.hpp"
#include "space/tree.hpp"

namespace shoal::space {
namespace {

// Squaring the edge could round the other way than taking the root of a distance does.
double least_rank_of(double edge, Metric metric) {
    if (metric != Metric::euclidean || edge == 0) return edge;
    double rank = std::min(edge * edge, std::numeric_limits<double>::max());
    while (rank > 0 && std::sqrt(std::nextafter(rank, 0.0)) >= edge) rank = std::nextafter(rank, 0.0);
    return std::sqrt(rank) < edge && rank < 1e308 ? std::nextafter(rank, infinity) : rank;
}

double dot_product(const Vec& a, const Vec& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

}  // namespace

DistanceBins::DistanceBins(std::span<const double> edges, Metric metric) {
    for (const double edge : edges) ends_.push_back(least_rank_of(edge, metric));
    ends_.push_back(infinity);

    // Few of these parts hold an edge, so most searches end where they start.
    const std::size_t parts = std::min<std::size_t>(64 * edges.size(), 1 << 16);
    scale_ = std::min(static_cast<double>(parts) / last_rank(), 1e300);
    for (std::size_t part = 0; part <= parts; ++part) {
        const double rank = static_cast<double>(part) / scale_ * (1 - 1e-12);
        first_slots_.push_back(std::upper_bound(ends_.begin(), ends_.end() - 1, rank) - ends_.begin());
    }
}

void PairSums::add(const PairSums& more) {
    for (std::size_t slot = 0; slot < counts.size(); ++slot) {
        counts[slot] += more.counts[slot];
        products[slot] += more.products[slot];
    }
}

class PairWalk {
public:
    PairWalk(const Tree& tree, const DistanceBins& bins, std::span<const Vec> vectors,
             const std::atomic<bool>& stop)
        : tree_(tree), metric_(tree.topology_.metric), bins_(bins), stop_(stop) {
        for (int a = 0; a < tree.topology_.dimensions; ++a) {
            const Axis& axis = tree.topology_.axes[a];
            if (axis.edge == Edge::wrap) periods_[a] = axis.length();
            has_poles_ = has_poles_ || axis.edge == Edge::offset_reflect;
        }
        if (!vectors.empty()) sum_vectors(vectors);
    }

    // Each task is a node, with its own pairs and those with the later nodes of its level.
    [[nodiscard]] std::size_t tasks() const {
        return std::clamp<std::size_t>(tree_.first_leaf_ / 64, 1, 128);
    }

    void run(std::size_t task, PairSums& sums) const {
        const std::size_t node = tasks() + task;
        if (has_poles_) return search_from(tree_.nodes_[node], sums);
        for (std::size_t other = node; other < 2 * tasks(); ++other) walk(node, other, sums);
    }

private:
    void sum_vectors(std::span<const Vec> vectors) {
        by_point_ = vectors;
        for (const std::int32_t point : tree_.indices_) vectors_.push_back(vectors[point]);
        totals_.resize(tree_.nodes_.size());
        const auto add = [](Vec& total, const Vec& more) {
            for (int a = 0; a < 3; ++a) total[a] += more[a];
        };
        for (std::size_t node = totals_.size() - 1; node > 1; --node) {
            const Tree::Node& here = tree_.nodes_[node];
            for (std::size_t i = here.begin; node >= tree_.first_leaf_ && i < here.end; ++i)
                add(totals_[node], vectors_[i]);
            add(totals_[node / 2], totals_[node]);
        }
    }

    // Of the nearest and the farthest that a point of one node can be from a point of the other.
    [[nodiscard]] std::array<std::size_t, 2> slots_between(const Tree::Node& one,
                                                           const Tree::Node& other) const {
        Vec least{};
        Vec most{};
        for (int a = 0; a < 3; ++a) {
            const double gap = std::max({one.low[a] - other.high[a], other.low[a] - one.high[a], 0.0});
            const double span = std::max(one.high[a] - other.low[a], other.high[a] - one.low[a]);
            least[a] = std::min(gap, periods_[a] - span);
            most[a] = std::min({span, periods_[a] - gap, periods_[a] / 2});
        }
        return {bins_.slot_of(rank_of(least, metric_)), bins_.slot_of(rank_of(most, metric_))};
    }

    // The two are of one level, and the first is not the later.
    void walk(std::size_t one, std::size_t other, PairSums& sums) const {
        const Tree::Node& first = tree_.nodes_[one];
        const Tree::Node& second = tree_.nodes_[other];
        if (const auto [nearest, farthest] = slots_between(first, second);
            nearest == farthest && one != other) {
            sums.counts[nearest] += std::uint64_t{first.end - first.begin} * (second.end - second.begin);
            if (!totals_.empty()) sums.products[nearest] += dot_product(totals_[one], totals_[other]);
            return;
        }
        if (one >= tree_.first_leaf_) return on_wide_vectors([&] { scan(first, second, sums); });
        if (stop_) throw Interrupted();
        walk(2 * one, 2 * other, sums);
        walk(2 * one, 2 * other + 1, sums);
        if (one != other) walk(2 * one + 1, 2 * other, sums);
        walk(2 * one + 1, 2 * other + 1, sums);
    }

    [[gnu::always_inline]] void scan(const Tree::Node& one, const Tree::Node& other, PairSums& sums) const {
        if (metric_ == Metric::manhattan) return scan<Metric::manhattan>(one, other, sums);
        if (metric_ == Metric::chebyshev) return scan<Metric::chebyshev>(one, other, sums);
        scan<Metric::euclidean>(one, other, sums);
    }

    template <Metric Kind>
    [[gnu::always_inline]] void scan(const Tree::Node& one, const Tree::Node& other, PairSums& sums) const {
        const std::array<std::vector<double>, 3>& along = tree_.coordinates_;
        const double last_rank = bins_.last_rank();
        std::uint32_t partners = (1U << (other.end - other.begin)) - 1;
        for (std::size_t i = one.begin; i < one.end; ++i) {
            // Within a leaf, a point pairs only with those after it.
            if (&one == &other) partners &= partners - 1;
            if (rank_of(other.gaps_to(tree_.entries_[i].position, periods_), Kind) >= last_rank) continue;

            // The columns are padded, and a loop of fixed length goes on lanes without a remainder.
            std::array<double, Tree::leaf_size> ranks;
            for (std::size_t n = 0; n < Tree::leaf_size; ++n) {
                Vec gaps{};
                for (int a = 0; a < 3; ++a) {
                    const double gap = std::abs(along[a][other.begin + n] - along[a][i]);
                    gaps[a] = std::min(gap, periods_[a] - gap);
                }
                ranks[n] = rank_of(gaps, Kind);
            }
            std::uint32_t near = 0;
            for (std::size_t n = 0; n < Tree::leaf_size; ++n) near |= (ranks[n] < last_rank ? 1U : 0U) << n;
            for (near &= partners; near != 0; near &= near - 1) {
                const int n = std::countr_zero(near);
                const std::size_t slot = bins_.slot_of(ranks[n]);
                ++sums.counts[slot];
                if (!vectors_.empty())
                    sums.products[slot] += dot_product(vectors_[i], vectors_[other.begin + n]);
            }
        }
    }

    // The way over a pole gives no simple bounds for two nodes, so each point makes its own search.
    void search_from(const Tree::Node& node, PairSums& sums) const {
        std::vector<Found> found;
        for (std::size_t i = node.begin; i < node.end; ++i) {
            if (stop_) throw Interrupted();
            const std::int32_t point = tree_.indices_[i];
            tree_.within(tree_.entries_[i].position, bins_.last_rank(), point, found);
            for (const Found& other : found) {
                if (other.index < point) continue;
                const std::size_t slot = bins_.slot_of(other.rank);
                ++sums.counts[slot];
                if (!vectors_.empty())
                    sums.products[slot] += dot_product(vectors_[i], by_point_[other.index]);
            }
        }
    }

    const Tree& tree_;
    Metric metric_;
    const DistanceBins& bins_;
    const std::atomic<bool>& stop_;
    Vec periods_{infinity, infinity, infinity};
    bool has_poles_ = false;
    std::span<const Vec> by_point_;
    std::vector<Vec> vectors_;  // in the tree's order
    std::vector<Vec> totals_;   // of each node's
};

void add_pairs(PairSums& sums, const DistanceBins& bins, const Topology& topology,
               std::span<const Vec> positions, std::span<const Vec> vectors, Threads& threads,
               const std::atomic<bool>& stop) {
    if (positions.size() < 2) return;
    const PointColumns columns(positions, topology.dimensions);
    Tree tree;
    tree.build(topology, columns.points(), threads);
    const PairWalk walk(tree, bins, vectors, stop);
    if (walk.tasks() == 1) return walk.run(0, sums);

    std::vector<PairSums> parts(walk.tasks(), PairSums(bins));
    threads.parallel_for(parts.size(), [&](std::size_t task, int) { walk.run(task, parts[task]); });
    for (const PairSums& part : parts) sums.add(part);
}

}  // namespace shoal::space
