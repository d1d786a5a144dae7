// The patches near a point need no index. An asker at the centre of a patch, away from the edges, gets a
// version of its loop in which each of them is a whole offset away. If the askers are consecutive patches,
// that version loads whole vectors.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"
#include "plan/unroll.hpp"
#include "plan/varying.hpp"
#include "plan/whole_offsets.hpp"

namespace shoal::plan {
namespace {

constexpr std::size_t longest_short_body = 24;
constexpr std::string_view by_whole_offsets =
    "away from the edges, each patch is a whole offset from the asker's";

// Chains are short, and a model that nests searches of them stays small.
bool holds_a_search(const Block& body) {
    return ir::contains(body, [](const Inst& inst) {
        return (inst.is_loop() && inst.op != Op::for_chain && inst.op != Op::for_neighbors) ||
               inst.op == Op::push_nearest;
    });
}

void add_both_versions(const WholeOffsets& whole_offsets, Inst loop, const PatchCentres& centres,
                       ir::Builder& builder) {
    const ir::Regs point(centre_of(loop).begin(), centre_of(loop).end());
    Reg patch = centres.patch_at(point);
    Reg is_usual = builder.boolean(true);
    if (!patch.exists()) {
        patch = builder.add({.op = Op::patch_at_centre, .args = point}, ir::Type::integer, ir::patch_table);
        const ir::Regs centre = write_centre(patch, builder);
        is_usual = builder.op(Op::both, {builder.op(Op::equal, {centre[0], point[0]}),
                                         builder.op(Op::equal, {centre[1], point[1]})});
    }
    is_usual = builder.op(Op::both, {is_usual, builder.op(Op::has_whole_offsets, {loop.args[0], patch})});
    builder.branch(
        is_usual, [&] { whole_offsets.write(loop, patch, builder); }, [&] { builder.add(std::move(loop)); });
}

void unroll_loops_over_neighbors(Planning& planning, const AgentCode& code) {
    // A stencil has its own version for the interior.
    if (code.kernel.exists() && code.holder.table == ir::patch_table) return;
    const auto can_unroll = [&](const Inst& loop) {
        return loop.op == Op::for_neighbors && !has_loop(loop.body) &&
               ir::count_instructions(loop.body) <= longest_short_body;
    };
    replace_each(planning.program, code.holder.body, can_unroll, [&](Inst& loop, ir::Builder& builder) {
        planning.record(loop.where, by_whole_offsets);
        builder.branch(
            builder.op(Op::is_interior, {builder.number(1), loop.args[0]}),
            [&] { unroll_neighbors(planning.program, loop, builder); },
            [&] { builder.add(std::move(loop)); });
    });
}

void rewrite_searches_of_patches(Planning& planning, const AgentCode& code, const PatchCentres& centres,
                                 const WholeOffsets& whole_offsets) {
    const std::set<Reg> varying = varying_regs(code);
    const auto is_over_patches = [](const Inst& loop) {
        return loop.op == Op::for_nearby && loop.table == ir::patch_table;
    };
    replace_each(planning.program, code.holder.body, is_over_patches, [&](Inst& near, ir::Builder& builder) {
        Inst loop{.op = Op::for_patches,
                  .results = near.results,
                  .args = near.args,
                  .round = near.round,
                  .body = std::move(near.body),
                  .where = near.where};
        planning.record(loop.where, "the search takes rows of patches");
        if (varying.contains(loop.args[0]) || holds_a_search(loop.body)) return builder.add(std::move(loop));
        planning.record(loop.where, by_whole_offsets);
        add_both_versions(whole_offsets, std::move(loop), centres, builder);
    });
}

}  // namespace

void step_over_patches(Planning& planning) {
    const PatchCentres centres(planning.code);
    const WholeOffsets whole_offsets(planning.program, planning.code);
    planning.for_each_agent_code([&](const AgentCode& code) {
        unroll_loops_over_neighbors(planning, code);
        rewrite_searches_of_patches(planning, code, centres, whole_offsets);
    });
}

}  // namespace shoal::plan
