#include "ir/verify.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

struct NamedPass {
    std::string_view name;
    Pass* run;
};

#define PASS(name)  \
    NamedPass {     \
        #name, name \
    }

constexpr std::array pipeline = {
    PASS(mark_unlikely_branches),
    PASS(eliminate_common_subexpressions),
    PASS(eliminate_dead_code),
    PASS(inline_lists),
    PASS(eliminate_common_subexpressions),
    PASS(eliminate_dead_code),
    PASS(memoize_invariants),
    PASS(fuse_loops),
    PASS(eliminate_common_subexpressions),
    PASS(eliminate_dead_code),
    PASS(eliminate_common_subexpressions),  // the branches that were joined have more in common
    PASS(eliminate_dead_code),
    PASS(precompute_candidates),
    PASS(search_nearest),
    PASS(eliminate_dead_code),

    PASS(create_at_once),
    PASS(schedule),
    PASS(protect_items),
    PASS(find_all_pairs),
    PASS(expand_memos),
    PASS(narrow_to_bytes),
    PASS(choose_lanes),
    PASS(split_stencils),

    PASS(keep_tallies),
    PASS(skip_death_checks),
    PASS(skip_index_updates),
    PASS(count_in_integers),
    PASS(walk_chains),
    PASS(step_over_patches),
    PASS(choose_indexes),
    PASS(eliminate_dead_code),
    PASS(count_on_lanes),
    PASS(skip_wrapping),
    PASS(eliminate_dead_code),
    PASS(compact_candidates),
    PASS(skip_self_tests),
    PASS(multiply_by_masks),
    PASS(inline_maths),
    PASS(predicate_branches),
    PASS(blend_stores),
    PASS(insert_polls),
    PASS(prefetch_fields),
    PASS(fetch_coming_picks),
};

#undef PASS

}  // namespace

Plan make_plan(ir::Program program, const Target& target, const PassObserver& observe) {
    Plan plan{std::move(program), target};
    for (const ir::Section section : ir::all_sections) {
        for (const auto& [name, run] : pipeline) {
            Planning planning(plan, section, name);
            run(planning);
            if (ir::is_verifying())
                ir::verify(plan.program, plan.program.regs, planning.code, ir::Level::planned, name);
            if (observe) observe(name, section, plan);
        }
    }
    return plan;
}

std::vector<std::string_view> pass_names() {
    std::vector<std::string_view> names;
    names.reserve(pipeline.size());
    for (const NamedPass& pass : pipeline) names.push_back(pass.name);
    return names;
}

}  // namespace shoal::plan
