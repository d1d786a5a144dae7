// Most askers are far from any seam. They get a copy of their loop in which an offset is a plain difference.
#include "plan/candidates.hpp"
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"
#include "space/geometry.hpp"

namespace shoal::plan {
namespace {

// `loop` goes over what `search` has found.
void add_plain_version(Planning& planning, const Inst& search, Inst& loop) {
    ir::Program& program = planning.program;
    const auto is_wrapped = [&](const Inst& inst) {
        return is_offset_to_candidate(program, loop, centre_of(search), inst);
    };
    if (has_loop(loop.body) || std::ranges::none_of(loop.body, is_wrapped)) return;
    planning.record(loop.where, "askers far from a seam do not wrap their offsets");

    Inst branch{.op = Op::branch, .args = {search.result()}, .where = loop.where};
    subtract_offsets(program, branch.body.emplace_back(clone(program, loop)), centre_of(search));
    branch.otherwise.push_back(std::move(loop));
    loop = std::move(branch);
}

void add_plain_versions(Planning& planning, Block& block) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        add_plain_versions(planning, block[i].body);
        add_plain_versions(planning, block[i].otherwise);
        if (i > 0 && block[i].has(Effect::reads_cursor) && block[i - 1].has(Effect::writes_cursor))
            add_plain_version(planning, block[i - 1], block[i]);
    }
}

}  // namespace

void skip_wrapping(Planning& planning) {
    const Topology& topology = planning.program.world.topology;
    const bool wraps = std::ranges::count(topology.axes, Edge::wrap, &Axis::edge) > 0;
    if (wraps && space::is_regular(topology)) add_plain_versions(planning, planning.code);
}

}  // namespace shoal::plan
