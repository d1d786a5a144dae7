// Handing runs to threads or to ranks, each as it comes free.
#pragma once

#include <functional>

#include "sweep/ranks.hpp"
#include "sweep/row.hpp"

namespace shoal::sweep {

// Called for one row at a time, in any order.
using OnRow = std::function<void(const Row&)>;

// The design's threads are shared among the runs.
void run_on_threads(const Design& design, const std::vector<std::int64_t>& runs, const OnRow& on_row);

// For rank 0. It makes runs too, and each rank's one run has the design's threads.
void lead_ranks(Ranks& ranks, const Design& design, const std::vector<std::int64_t>& runs,
                const OnRow& on_row);

// For rank 0, when there will be no sweep.
void dismiss_ranks(Ranks& ranks);

// For the others. They get the model's text and the seed from rank 0.
void serve_rank(Ranks& ranks,
                const std::function<Design(const std::string& source, std::uint64_t seed)>& design_for);

}  // namespace shoal::sweep
