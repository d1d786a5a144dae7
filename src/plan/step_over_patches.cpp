// The patches near a point need no index. An asker at the centre of a patch, away from the edges, gets a
// version of its loop in which each of them is a whole offset away. If the askers are consecutive patches,
// that version loads whole vectors.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"
#include "plan/unroll.hpp"
#include "plan/varying.hpp"

namespace shoal::plan {
namespace {

constexpr std::size_t longest_body_to_unroll = 24;

// Chains are short, and a model that nests searches of them stays small.
bool holds_a_search(const Block& body) {
    return ir::contains(body, [](const Inst& inst) {
        return (inst.is_loop() && inst.op != Op::for_chain && inst.op != Op::for_neighbors) ||
               inst.op == Op::push_nearest;
    });
}

Inst by_offsets(ir::Program& program, const Inst& general, Reg patch) {
    Inst loop = clone(program, general);
    const ir::Regs offset = {program.regs.add({}), program.regs.add({})};
    ir::Regs to_candidate(centre_of(general).begin(), centre_of(general).end());
    const auto is_its_centre = [&](const Inst& inst) { return inst.op == Op::centre && inst.args[0] == loop.result(); };
    if (const auto centre = std::ranges::find_if(loop.body, is_its_centre); centre != loop.body.end())
        to_candidate.insert(to_candidate.end(), centre->results.begin(), centre->results.end());

    Renaming renaming;
    remove_each(loop.body, [&](const Inst& inst) {
        if (inst.op != Op::offset || inst.args != to_candidate) return false;
        for (std::size_t a = 0; a < offset.size(); ++a) renaming[inst.results[a]] = offset[a];
        return true;
    });
    rename(loop.body, renaming);
    loop.op = Op::for_offsets;
    loop.args = {loop.args[0], patch};
    loop.results.insert(loop.results.end(), offset.begin(), offset.end());
    return loop;
}

void add_both_versions(ir::Program& program, Inst loop, const PatchCentres& centres, ir::Builder& builder) {
    const Reg patch = centres.patch_under(centre_of(loop), builder);
    const ir::Regs centre = {builder.fresh(ir::Type::number), builder.fresh(ir::Type::number)};
    builder.add({.op = Op::centre, .results = centre, .args = {patch}});
    Reg is_usual = builder.op(Op::is_interior, {loop.args[0], patch});
    for (std::size_t a = 0; a < centre.size(); ++a)
        is_usual = builder.op(Op::both, {is_usual, builder.op(Op::equal, {centre[a], centre_of(loop)[a]})});
    builder.branch(is_usual, [&] { builder.add(by_offsets(program, loop, patch)); }, [&] { builder.add(std::move(loop)); });
}

}  // namespace

void step_over_patches(Planning& planning) {
    const PatchCentres centres(planning.code);
    const auto is_over_patches = [](const Inst& loop) { return loop.op == Op::for_nearby && loop.table == ir::patch_table; };
    planning.for_each_agent_code([&](const AgentCode& code) {
        // A stencil has its own version for the interior.
        const bool is_stencil = code.kernel.exists() && code.holder.table == ir::patch_table;
        const auto can_unroll = [&](const Inst& loop) {
            return loop.op == Op::for_neighbors && !is_stencil && !has_loop(loop.body) &&
                   ir::count_instructions(loop.body) <= longest_body_to_unroll;
        };
        replace_each(planning.program, code.holder.body, can_unroll, [&](Inst& loop, ir::Builder& builder) {
            planning.record(loop.where, "away from the edges, each patch is a whole offset from the asker's");
            builder.branch(
                builder.op(Op::is_interior, {builder.number(1), loop.args[0]}),
                [&] { unroll_neighbors(planning.program, loop, builder); }, [&] { builder.add(std::move(loop)); });
        });

        const std::set<Reg> varying = varying_regs(code);
        replace_each(planning.program, code.holder.body, is_over_patches, [&](Inst& near, ir::Builder& builder) {
            Inst loop{.op = Op::for_patches,
                      .results = near.results,
                      .args = near.args,
                      .round = near.round,
                      .body = std::move(near.body),
                      .where = near.where};
            planning.record(loop.where, "the search takes rows of patches");
            if (varying.contains(loop.args[0]) || holds_a_search(loop.body)) return builder.add(std::move(loop));
            planning.record(loop.where, "away from the edges, each patch is a whole offset from the asker's");
            add_both_versions(planning.program, std::move(loop), centres, builder);
        });
    });
}

}  // namespace shoal::plan
