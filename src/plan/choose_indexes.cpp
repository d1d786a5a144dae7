// Splits each search for pets into a search of some index, and a loop over what it found. Kernels search pets
// that are sorted by cell, and other code an index that tracks their moves.
#include "ir/builder.hpp"
#include "plan/passes.hpp"
#include "plan/varying.hpp"

namespace shoal::plan {
namespace {

class IndexChooser {
public:
    IndexChooser(Planning& planning, const AgentCode& code)
        : planning_(planning), program_(planning.program), code_(code), varying_(varying_regs(code)) {}

    // A search inside another's loop needs a cursor of its own.
    void rewrite(Block& block, int outer_searches) {
        Block old = std::exchange(block, {});
        ir::Builder builder(program_.regs, block);
        for (Inst& inst : old) {
            rewrite(inst.body, outer_searches + (inst.op == Op::for_nearby ? 1 : 0));
            rewrite(inst.otherwise, outer_searches);
            builder.where = inst.where;
            if (inst.op == Op::for_nearby) {
                split(inst, ir::CursorId(outer_searches), builder);
            } else {
                builder.add(std::move(inst));
            }
        }
    }

private:
    void split(Inst& loop, ir::CursorId cursor, ir::Builder& builder) {
        planning_.plan.cursors = std::max(planning_.plan.cursors, cursor.index() + 1);
        const bool tracks_moves = !code_.stage.is_parallel();
        const Inst search{.op = tracks_moves ? Op::find_slots : Op::find_runs,
                          .args = std::exchange(loop.args, {}),
                          .table = loop.table,
                          .grid = loop.grid,
                          .snapshot = loop.snapshot,
                          .cursor = cursor,
                          .where = loop.where};
        loop.op = tracks_moves ? Op::for_slots : Op::for_runs;
        loop.cursor = cursor;
        loop.round = false;
        loop.indirect = !tracks_moves && code_.stage.sorted_by.at(loop.table) != loop.grid;
        if (!loop.indirect) loop.grid = {};
        planning_.record(loop.where,
                         tracks_moves
                             ? "the search uses an index that tracks each move"
                             : "the search uses pets sorted by cell, and askers share their candidates");

        const auto write = [&] {
            builder.add(with_fast_path(search), ir::Type::boolean);
            builder.add(std::move(loop));
        };
        if (!code_.stage.is_parallel() || loop.table == code_.holder.table) return write();
        // Another breed is often empty, as predators are until the user adds one.
        const Reg size =
            builder.add({.op = Op::table_size, .table = loop.table, .snapshot = true}, ir::Type::number);
        builder.branch(builder.op(Op::less, {builder.number(0), size}), write);
    }

    // A search of a few cells is so short that a call would be much of it.
    Inst with_fast_path(Inst search) {
        search.fast_path = program_.dimensions() == 2 && !varying_.contains(search.args[0]);
        if (search.fast_path) planning_.record(search.where, "searches that meet no seam need no call");
        return search;
    }

    Planning& planning_;
    ir::Program& program_;
    const AgentCode& code_;
    std::set<Reg> varying_;
};

}  // namespace

void choose_indexes(Planning& planning) {
    planning.for_each_agent_code(
        [&](const AgentCode& code) { IndexChooser(planning, code).rewrite(code.holder.body, 0); });
}

}  // namespace shoal::plan
