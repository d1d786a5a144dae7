#include "check/statements/deaths.hpp"

#include <algorithm>
#include <span>

namespace shoal::check {

void Deaths::die(const Statement& statement) {
    const Agent pet = agents_.current_pet(statement.where, "`die`");
    if (pet.unborn) {
        b_.assign(pet.unborn->variables.at(program_[pet.table].dead), b_.boolean(true));
    } else {
        b_.emit({.op = Op::die, .args = {pet.slot}, .table = pet.table});
    }
    b_.emit({.op = Op::leave, .label = pet.scope});
}

void Deaths::kill(const Statement& statement) {
    stages_.refuse_if_simultaneous(statement.where, "`kill`");
    const Expr& target = statement.args[0];
    const Value victim = operands_.value(target);
    const auto can_die = [&](TableId table) { return program_[table].is_dynamic(); };
    if (victim.type.kind != Kind::reference || !std::ranges::all_of(victim.type.tables, can_die)) {
        diagnostics_.refuse(
            target.where, "`kill` needs one pet, but this is " + types_.describe(victim.type),
            victim.type.kind == Kind::set
                ? "pick one with `one-of`; to end them all, give the set a block that says `die`"
                : "");
    }
    const Value alive = references_.require_someone(victim, "there is no pet to kill: this is nobody");
    references_.for_agent(
        alive, [&](const Agent& pet) { b_.emit({.op = Op::die, .args = {pet.slot}, .table = pet.table}); });
}

void Deaths::leave_if_killed_by(const Action& write) {
    const std::size_t start = b_.current().size();
    write();
    const std::optional<Agent> current = agents_.find_current_pet();
    if (!current || scope_->is_simultaneous()) return;

    const Agent& pet = *current;
    bool may_be_dead = false;
    const std::span<const Inst> written = std::span(b_.current()).subspan(start);
    ir::walk_all(written,
                 [&](const Inst& inst) { may_be_dead |= inst.op == Op::die && inst.table == pet.table; });
    if (!may_be_dead) return;
    const Reg is_alive = references_.is_alive(agents_.reference_to(pet, b_.where));
    b_.branch(b_.invert(is_alive), [&] { b_.emit({.op = Op::leave, .label = pet.scope}); });
}

}  // namespace shoal::check
