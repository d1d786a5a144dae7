#include "plan/tally_upkeep.hpp"

#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

class TallyUpkeep {
public:
    TallyUpkeep(ir::Program& program, const std::vector<Tally>& tallies, const PatchCentres& centres)
        : program_(program), tallies_(tallies), centres_(centres) {}

    // Stores to one pet that come in a row, such as the two of a move, count as one change.
    void follow_changes(Block& block) const {
        Block old = std::exchange(block, {});
        ir::Builder b(program_.regs, block);
        for (auto first = old.begin(); first != old.end();) {
            follow_changes(first->body);
            follow_changes(first->otherwise);
            const auto is_of_same_pet = [&](const Inst& next) {
                return first->op == Op::store && next.op == Op::store && next.table == first->table &&
                       next.args[0] == first->args[0];
            };
            const auto end = std::find_if_not(first + 1, old.end(), is_of_same_pet);
            b.where = first->where;
            surround({std::make_move_iterator(first), std::make_move_iterator(end)}, b);
            first = end;
        }
    }

private:
    void surround(Block change, ir::Builder& b) const {
        std::vector<const Tally*> changed;
        for (const Tally& tally : tallies_) {
            const auto changes_it = [&](const Inst& inst) { return tally.is_changed_by(inst); };
            if (std::ranges::any_of(change, changes_it)) changed.push_back(&tally);
        }
        if (changed.empty()) return b.add(std::move(change));
        const Inst& first = change.front();
        const Reg pet = first.op == Op::spawn ? first.result() : first.args[0];
        if (first.op != Op::spawn) add_to_all(changed, pet, {}, -1, b);
        b.add(change);
        if (first.op != Op::die) add_to_all(changed, pet, patch_after(change, b), 1, b);
    }

    // Unless the pet's patch is known, it is found from the pet's position.
    static void add_to_all(const std::vector<const Tally*>& tallies, Reg pet, Reg known_patch, int amount,
                           ir::Builder& b) {
        const Reg is_alive = write_is_alive(tallies.front()->table(), pet, b);
        for (const Tally* tally : tallies) {
            const Reg handle = tally->write_handle(b);
            const Reg is_filled = b.op(Op::invert, {b.op(Op::equal, {handle, b.integer(0)})});
            b.branch(b.op(Op::both, {is_alive, is_filled}), [&] {
                const Reg patch = known_patch.exists() ? known_patch : tally->write_patch_under(pet, b);
                tally->write_change(handle, pet, patch, amount, b);
            });
        }
    }

    // It does not exist unless the change stores both coordinates.
    Reg patch_after(const Block& change, ir::Builder& b) const {
        ir::Regs point(2);
        for (const Inst& store : change) {
            if (store.op == Op::store && program_.is_coordinate(store.field))
                point[program_.axis_of(store.field)] = store.args[1];
        }
        return point[0].exists() && point[1].exists() ? centres_.patch_under(point, b) : Reg();
    }

    ir::Program& program_;
    const std::vector<Tally>& tallies_;
    const PatchCentres& centres_;
};

}  // namespace

void keep_up_tallies(ir::Program& program, Block& code, const std::vector<Tally>& tallies,
                     const PatchCentres& centres) {
    TallyUpkeep(program, tallies, centres).follow_changes(code);
}

}  // namespace shoal::plan
