#include "check/statements/deaths.hpp"

#include <algorithm>
#include <span>

namespace shoal::check {

std::optional<Agent> Deaths::find_current_mortal() const {
    const std::optional<Agent>& self = scope_->self;
    return self && program_[self->table].is_dynamic() ? self : std::nullopt;
}

// In a simultaneous block, the links of the dead go when it ends.
void Deaths::remove(const Agent& agent) {
    if (!scope_->is_simultaneous()) remove_links_of(agent);
    b_.emit({.op = Op::die, .args = {agent.slot}, .table = agent.table});
}

// The last of a run is the cheapest to take out.
void Deaths::remove_links_of(const Agent& pet) {
    for (const TableId links : program_.link_breeds) {
        for (const Way way : {Way::out, Way::in}) {
            if (way == Way::in && !program_[links].link.is_directed) continue;
            for (const AdjacencyId adjacency : links_.adjacencies(links, pet.table, way)) {
                b_.for_places(links_.run_of(adjacency, pet.slot).count, [&](Reg) {
                    const Links::Run left = links_.run_of(adjacency, pet.slot);
                    const Agent link = links_.at(left, b_.subtract(left.count, b_.integer(1))).link;
                    b_.emit({.op = Op::die, .args = {link.slot}, .table = links});
                });
            }
        }
    }
}

void Deaths::die(const Statement& statement) {
    const std::optional<Agent> mortal = find_current_mortal();
    const bool is_link = mortal && program_[mortal->table].is_links();
    if (statement.name.text == "die-link" && !is_link) {
        diagnostics_.refuse(
            statement.where, "`die-link` is for links, but " + types_.describe_current_agent(),
            "use it in a block such as `links-with(friends):`, or write `kill(link-with(friends, target))`");
    }
    const Agent pet = is_link ? *mortal : agents_.current_pet(statement.where, "`die`");
    if (pet.unborn) {
        b_.assign(pet.unborn->variables.at(program_[pet.table].dead), b_.boolean(true));
    } else {
        remove(pet);
    }
    b_.emit({.op = Op::leave, .label = pet.scope});
}

void Deaths::kill(const Statement& statement) {
    const Expr& target = statement.args[0];
    const std::optional<Agent> current = find_current_mortal();
    if (target.is_name("self") && current && program_[current->table].is_links()) return die(statement);
    const Value victim = operands_.value(target);
    const auto is_links = [&](TableId table) { return program_[table].is_links(); };
    const bool is_link = !victim.type.tables.empty() && std::ranges::all_of(victim.type.tables, is_links);
    if (!is_link)
        stages_.refuse_if_simultaneous(statement.where,
                                       program_.link_breeds.empty() ? "`kill`" : "`kill` of a pet");
    if (agents_.is_in_new_link())
        stages_.refuse_if_simultaneous(statement.where, "`kill` in the block of a new link");
    const auto can_die = [&](TableId table) { return program_[table].is_dynamic(); };
    if (victim.type.kind != Kind::reference || !std::ranges::all_of(victim.type.tables, can_die)) {
        diagnostics_.refuse(
            target.where, "`kill` needs one pet, but this is " + types_.describe(victim.type),
            victim.type.kind == Kind::set
                ? "pick one with `one-of`; to end them all, give the set a block that says `die`"
                : "");
    }
    const Value alive =
        references_.require_someone(victim, is_link ? "there is no link to remove: this is nobody"
                                                    : "there is no pet to kill: this is nobody");
    const auto remove_later = [&](const Agent& link) {
        b_.emit(
            {.op = Op::defer_die, .args = {agents_.id_of(scope_->owner), link.slot}, .table = link.table});
    };
    if (scope_->is_simultaneous()) return references_.for_agent(alive, remove_later);
    const auto remove_now = [&] { references_.for_agent(alive, [&](const Agent& agent) { remove(agent); }); };
    if (program_.link_breeds.empty()) {
        remove_now();
    } else {
        stages_.serial(remove_now);
    }
}

void Deaths::leave_if_killed_by(const Action& write) {
    const std::size_t start = b_.current().size();
    write();
    const std::optional<Agent> current = find_current_mortal();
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
