// The passes. Each has a file of its name, whose first comment says what it does. plan.cpp gives their order.
#pragma once

#include "ir/effects.hpp"
#include "plan/plan.hpp"

namespace shoal::plan {

using ir::Block;
using ir::Effect;
using ir::Effects;
using ir::Inst;
using ir::Op;
using ir::Reg;
using ir::Resource;
using ir::Resources;

// The code of a `serial`, or of one part of an ask, once it has been scheduled.
struct AgentCode {
    Inst& holder;
    Stage& stage;
    ir::KernelId kernel;  // none if its stage runs one agent at a time
    int lanes;
};

// What a pass is given: one section of a plan in the making.
class Planning {
public:
    Planning(Plan& whole, ir::Section section, std::string_view pass)
        : plan(whole),
          program(whole.program),
          code(program.sections[section]),
          section_(section),
          pass_(pass) {}

    // `what` must be a literal.
    void record(Location where, std::string_view what) {
        plan.choices.push_back({pass_, what, section_, where});
    }

    [[nodiscard]] ir::Section section() const { return section_; }

    void for_each_stage(const std::function<void(Inst& stage)>& visit);
    void for_each_agent_code(const std::function<void(const AgentCode&)>& visit);

    Plan& plan;
    ir::Program& program;
    Block& code;

private:
    ir::Section section_;
    std::string_view pass_;
};

using Pass = void(Planning& planning);

// These improve the code, whatever runs it.
Pass mark_unlikely_branches;
Pass eliminate_common_subexpressions;
Pass eliminate_dead_code;
Pass inline_lists;
Pass memoize_invariants;
Pass fuse_loops;
Pass precompute_candidates;
Pass search_nearest;

// What eliminate_common_subexpressions() does, for code that a later pass has added to.
void share_values_in(ir::Program& program, Block& code);

// These decide what runs on threads and lanes.
Pass create_at_once;
Pass schedule;
Pass protect_items;
Pass find_all_pairs;
Pass expand_memos;
Pass narrow_to_bytes;
Pass choose_lanes;
Pass split_stencils;

// These fit the code to that schedule.
Pass keep_tallies;
Pass skip_death_checks;
Pass skip_index_updates;
Pass count_in_integers;
Pass walk_chains;
Pass step_over_patches;
Pass choose_indexes;
Pass count_on_lanes;
Pass skip_wrapping;
Pass compact_candidates;
Pass skip_self_tests;
Pass multiply_by_masks;
Pass inline_maths;
Pass predicate_branches;
Pass blend_stores;
Pass insert_polls;
Pass prefetch_fields;
Pass fetch_coming_picks;

}  // namespace shoal::plan
