// The one cost model: how long code takes, in additions, and the thresholds that are set against it. Only
// can_speculate() has any bearing on results.
#pragma once

#include "ir/inst.hpp"

namespace shoal::ir {

// With its blocks, and a guess at the passes of each loop. An unlikely block counts for nothing.
double cost_of(const Inst& inst);
double cost_of(const Block& block);

// Whether a block only gives values, so cheaply that to compute both sides of a conditional beats a jump.
// A conditional over params that passes this test can size a grid, and so can change the order of a sum.
bool can_speculate(const Block& block);

// Whether running a block with every lane idle would cost more than testing for that.
bool is_worth_a_jump(const Block& block);

// Whether a block only adds to sums, cheaply. Even on one lane it may then run under a mask.
bool only_sums_cheaply(const Block& block);

// Whether a block only scores a candidate and keeps the best, in less time than a jump that is guessed wrong.
bool only_scores_cheaply(const Block& block);

// Whether a block only appends a cheap value to a local list or to memory's, whose end is likely to be in
// cache.
bool only_appends_cheaply(const Block& block);

// Whether a block only works out a few cheap values, checks them and stores them.
bool only_stores_cheaply(const Block& block);

// Whether an agent's code goes through links, and does little with what it reads there. Lanes would read one
// by one all the same, and wait for the pet with the most links. `of_links` says that the agent is a link.
bool only_follows_links(const Block& block, bool of_links);

// Whether the slow operations in a block repay a second pass that keeps all lanes busy.
bool is_worth_compacting(const Block& block);

// Whether the body of a loop is so cheap that a second version, with one test fewer, repays its compiling.
bool is_short_enough_to_copy(const Block& block);

// Whether a value that depends on a candidate alone is better computed once, and stored.
bool is_worth_precomputing(const Inst& inst);

// Many processors slow their clocks after any 512-bit instruction, which only heavy kernels repay.
bool is_worth_wide_vectors(double cost_per_agent);

// How many agents are worth handing to another thread.
std::int64_t agents_per_task(double cost_per_agent);

}  // namespace shoal::ir
