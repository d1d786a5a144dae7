// Handing runs to threads or to ranks, each as it comes free.
#pragma once

#include <functional>

#include "sweep/messages.hpp"
#include "sweep/ranks.hpp"

namespace shoal::sweep {

// Called for one result at a time, in any order.
using OnResult = std::function<void(const Result&)>;

// The design's threads are shared among the runs.
void run_on_threads(const Design& design, const std::vector<std::int64_t>& runs, const OnResult& on_result);

// For rank 0. It makes runs too, and each rank's one run has the design's threads.
void lead_ranks(Ranks& ranks, const Design& design, const std::vector<std::int64_t>& runs,
                const OnResult& on_result);

// For rank 0, when there will be no sweep.
void dismiss_ranks(Ranks& ranks);

// For the others.
void serve_rank(Ranks& ranks, const std::function<Design(const Job&)>& design_for);

}  // namespace shoal::sweep
