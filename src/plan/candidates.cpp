#include "plan/candidates.hpp"

#include <set>

#include "ir/cost.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

using ir::Inst;
using ir::Op;
using ir::Reg;

bool is_candidate_position(const ir::Program& program, const Inst& loop, std::span<const Reg> point) {
    const ir::Table& table = program[loop.table];
    for (int a = 0; table.is_mobile() && a < std::ssize(point); ++a) {
        const auto loads_it = [&](const Inst& load) {
            return load.op == Op::load && load.result() == point[a] && load.args[0] == loop.result() &&
                   load.field == table.position.plus(a);
        };
        if (std::ranges::none_of(loop.body, loads_it)) return false;
    }
    return table.is_mobile();
}

bool is_offset_to_candidate(const ir::Program& program, const Inst& loop, std::span<const Reg> centre,
                            const Inst& inst) {
    return inst.op == Op::offset && std::ranges::equal(std::span(inst.args).first(centre.size()), centre) &&
           is_candidate_position(program, loop, std::span(inst.args).last(centre.size()));
}

void subtract_offsets(ir::Program& program, Inst& loop, std::span<const Reg> centre) {
    std::set<Reg> offsets;
    ir::walk_all(loop.body, [&](const Inst& inst) {
        if (is_offset_to_candidate(program, loop, centre, inst)) offsets.insert(inst.result());
    });
    const auto is_to_candidate = [&](const Inst& inst) {
        return inst.op == Op::offset && offsets.contains(inst.result());
    };
    replace_each(program, loop.body, is_to_candidate, [&](const Inst& offset, ir::Builder& builder) {
        for (std::size_t a = 0; a < centre.size(); ++a)
            builder.add({.op = Op::subtract,
                         .results = {offset.results[a]},
                         .args = {offset.args[centre.size() + a], centre[a]}});
    });
}

PatchCentres::PatchCentres(const ir::Block& code) {
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.op == Op::centre) patches_[inst.results] = inst.args[0];
    });
}

Reg PatchCentres::patch_at(std::span<const Reg> point) const {
    const auto known = patches_.find({point.begin(), point.end()});
    return known != patches_.end() ? known->second : Reg();
}

Reg PatchCentres::patch_under(std::span<const Reg> point, ir::Builder& builder) const {
    if (const Reg known = patch_at(point); known.exists()) return known;
    return builder.add({.op = Op::patch_under, .args = {point.begin(), point.end()}}, ir::Type::integer,
                       ir::patch_table);
}

bool only_counts(const ir::Program& program, const Inst& loop) {
    const auto adds_numbers = [&](const Inst& inst) {
        return inst.op == Op::accumulate && program[inst.args[1]].type != ir::Type::integer;
    };
    return ir::only_sums_cheaply(loop.body) && !ir::contains(loop.body, adds_numbers);
}

}  // namespace shoal::plan
