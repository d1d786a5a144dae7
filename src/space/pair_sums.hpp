// Sums over all pairs of points, in bins of distance.
#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "base/threads.hpp"
#include "shoal/topology.hpp"

namespace shoal::space {

// A bin holds the distances from its edge up to, but not including, the next.
class DistanceBins {
public:
    // The edges are finite, and rise from 0 or more.
    DistanceBins(std::span<const double> edges, Metric metric);

    // A slot is a bin's place plus one. Slot 0 is for what is too near, and the last for what is too far.
    [[nodiscard]] std::size_t slots() const { return ends_.size(); }
    [[nodiscard]] double last_rank() const { return ends_[ends_.size() - 2]; }

    // Of a distance with that rank_of().
    [[nodiscard, gnu::always_inline]] std::size_t slot_of(double rank) const {
        std::size_t slot = first_slots_[static_cast<std::int32_t>(std::min(rank, last_rank()) * scale_)];
        while (slot + 1 < ends_.size() && rank >= ends_[slot]) ++slot;
        return slot;
    }

private:
    std::vector<double> ends_;                // the least rank that is beyond each slot
    std::vector<std::uint32_t> first_slots_;  // where to start looking, by rank
    double scale_;
};

// These are by slot, and only those of bins are complete. Each pair counts once.
struct PairSums {
    explicit PairSums(const DistanceBins& bins) : counts(bins.slots()), products(bins.slots()) {}
    void add(const PairSums& more);

    std::vector<std::uint64_t> counts;
    std::vector<double> products;  // the sum of the dot products of the two points' vectors
};

// `vectors` has one for each position, or is empty. The bits do not depend on the threads. It throws
// Interrupted once `stop` is true.
void add_pairs(PairSums& sums, const DistanceBins& bins, const Topology& topology,
               std::span<const Vec> positions, std::span<const Vec> vectors, Threads& threads,
               const std::atomic<bool>& stop);

}  // namespace shoal::space
