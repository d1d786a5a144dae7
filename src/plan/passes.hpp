// The passes, one to a file. plan.cpp lists them in order.
#pragma once

#include "plan/plan.hpp"

namespace shoal::plan {

// Puts a `let` set's own query in place of each loop over its list.
void inline_lists(ir::Program& program, ir::Block& section);

// Reuses what is already worked out, and joins branches on one condition.
void share_values(const ir::Program& program, ir::Block& section);

void drop_unused(const ir::Program& program, ir::Block& section);

// Wraps in `once` the queries whose answer is the same for every asker.
void remember_invariants(Plan& plan, ir::Block& section);

// Joins loops over the same candidates.
void fuse_queries(const ir::Program& program, ir::Block& section);

// Works out before an ask, once for each pet, the costly values that its searches want of their candidates.
void prepare_candidates(ir::Program& program, ir::Block& section);

// Conditions that must all hold for a pass of the loop to do anything.
ir::Regs gates_of(const ir::Program& program, const ir::Inst& loop);

// What keeps an ask's agents from running all at once, if anything does.
std::optional<Obstacle> find_obstacle(const ir::Program& program, const ir::Inst& ask);

// Decides whether a region or ask runs on threads and lanes, and what it needs to be ready.
Stage schedule(ir::Program& program, ir::Inst& inst);

// Makes a part count in bytes if all of its values then fit them, and says whether it did.
bool narrow(ir::Program& program, ir::Inst& part);

}  // namespace shoal::plan
