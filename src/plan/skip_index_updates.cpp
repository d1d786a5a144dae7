// Indexes follow each move, birth and death, so that a single event need not rebuild them. That is wasted on
// a breed that nobody searches in turn, and in a block that visits the whole breed and does not search it
// itself.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// The tables whose moves and deaths some code must know of.
struct Interests {
    std::set<ir::TableId> moves;
    std::set<ir::TableId> deaths;

    void add(const Block& code) {
        ir::walk_all(code, [&](const Inst& inst) {
            const bool searches = inst.op == Op::for_nearby || inst.op == Op::push_nearest;
            if (searches) moves.insert(inst.table);
            if (searches || inst.op == Op::table_member) deaths.insert(inst.table);
        });
    }
};

// Whether the code moves the pet before anything could miss it in an index.
bool moves_at_once(std::span<const Inst> code, Reg pet) {
    const auto may_miss_it = [](const Inst& inst) {
        using enum Effect;
        return inst.has(reads_positions | writes_members | leaves_scope | leaves_loop) ||
               inst.op == Op::moved;
    };
    const auto next =
        std::ranges::find_if(code, [&](const Inst& inst) { return ir::is_or_contains(inst, may_miss_it); });
    if (next == code.end()) return false;
    if (next->op == Op::scope) return moves_at_once(next->body, pet);
    return next->op == Op::moved && next->args[0] == pet;
}

// A newborn that is put somewhere at once need never be indexed where it was born.
void wait_for_first_moves(Block& block) {
    for (auto inst = block.begin(); inst != block.end(); ++inst) {
        if (inst->op == Op::spawn) inst->untracked |= moves_at_once({inst + 1, block.end()}, inst->result());
    }
}

void skip_in(Planning& planning, Inst& holder, const Interests& of_section) {
    Stage& stage = planning.plan.stages[holder.stage];
    Interests own;
    own.add(holder.body);
    const auto is_wasted = [&](const Inst& inst) {
        const Interests& interests = stage.buried.contains(inst.table) ? own : of_section;
        const bool matters = (inst.op == Op::die ? interests.deaths : interests.moves).contains(inst.table);
        if (matters && !stage.is_parallel()) return false;
        if (!stage.is_parallel()) stage.untracked.insert(inst.table);
        planning.record(inst.where, "no index needs to hear of this");
        return true;
    };
    remove_each(holder.body, [&](const Inst& inst) { return inst.op == Op::moved && is_wasted(inst); });
    ir::walk_all(holder.body, [&](Inst& inst) {
        if (inst.op != Op::die && inst.op != Op::spawn) return;
        const bool changes_adjacencies = planning.program[inst.table].is_links() && !stage.is_parallel();
        inst.untracked = !changes_adjacencies && is_wasted(inst);
    });
    ir::walk(holder, [&](Inst& inst) {
        wait_for_first_moves(inst.body);
        wait_for_first_moves(inst.otherwise);
    });
}

}  // namespace

void skip_index_updates(Planning& planning) {
    Interests of_section;
    planning.for_each_stage([&](const Inst& holder) {
        if (!planning.plan.stages[holder.stage].is_parallel()) of_section.add(holder.body);
    });
    planning.for_each_stage([&](Inst& holder) { skip_in(planning, holder, of_section); });
}

}  // namespace shoal::plan
