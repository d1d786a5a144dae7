// Making pets, and ending them.
#include "check/checker.hpp"

namespace shoal::check {

void Checker::create(const Statement& statement) {
    refuse_if_simultaneous(statement.where, "`create`");
    const TableId table = breed_named(statement.name);
    create(table, b_.op(Op::floor, {number(statement.args[0], "how many to create")}), statement.body);
}

void Checker::lower_newcomers() {
    for (const TableId table : program_.breeds) {
        const Reg is_asked = b_.equal(b_.input(ir::Input::newcomers_table), b_.number(table.index()));
        create(table, b_.select(is_asked, b_.input(ir::Input::newcomers_count), b_.number(0)), {});
    }
}

void Checker::create(TableId table, Reg wanted, const Statements& body) {
    const Reg count = b_.select(b_.at_most(b_.number(1), wanted), wanted, b_.number(0));
    const Reg first_id =
        b_.add_with_result({.op = Op::reserve, .args = {count}, .table = table}, ir::Type::integer);
    const auto make_all = [&] {
        const Regs origin = confine(zero_of({Kind::vector}).parts);
        b_.repeat(count, [&](Reg, Reg pass) {
            give_birth(table, b_.add(first_id, pass), std::nullopt, origin, body);
        });
    };
    in_region(make_all, table, count);
}

void Checker::birth(const Statement& statement) {
    const Expr& breed = statement.args[0];
    const TableId table = breed_named({breed.text, breed.where});
    const Reg next_id = b_.integer(ir::nobody);
    if (statement.name.text == "hatch") {
        const Agent parent = current_pet(statement.where, "`hatch`");
        return give_birth(table, next_id, parent, position_of(parent), statement.body);
    }
    if (section_ == ir::Section::brush && !context_.in_block) {
        return in_region(
            [&] { give_birth(table, next_id, std::nullopt, confine(pointer()), statement.body); });
    }
    need_patches(statement.where, "outside `brush:`, `sprout`");
    const Agent patch{ir::patch_table, patch_under(current_agent(statement.where, "`sprout`"))};
    give_birth(table, next_id, std::nullopt, position_of(patch), statement.body);
}

Value Checker::default_of(const Member& member) {
    if (member.declared == nullptr || !member.declared->value) return zero_of(member.type);
    return of_params(*member.declared->value, member.type, fmt::format("`{}`", member.name));
}

std::map<FieldId, Reg> Checker::first_values(TableId table, const std::optional<Agent>& parent,
                                             const Regs& point) {
    std::map<FieldId, Reg> values;
    for (int a = 0; a < std::ssize(point); ++a) values[program_[table].position.plus(a)] = point[a];
    for (const Member& member : members_[table]) {
        if (member.role != Member::Role::plain && member.role != Member::Role::heading) continue;
        const Member* inherited = parent ? find_member(parent->table, member.name) : nullptr;
        const bool matches = inherited != nullptr && inherited->type.kind == member.type.kind &&
                             std::ranges::is_permutation(inherited->type.values, member.type.values) &&
                             inherited->type.tables == member.type.tables;
        const Value value = parent && matches ? read(*parent, *inherited, b_.where) : default_of(member);
        for (int part = 0; part < std::ssize(value.parts); ++part) {
            const FieldId field = member.field.plus(part);
            values[field] = value.parts[part];
            if (!matches) check_storable(field, value.parts[part]);
            if (inherited != &member && !b_.is(value.parts[part], false))
                program_.fields[field].written = true;
        }
    }
    return values;
}

void Checker::give_birth(TableId table, Reg id, const std::optional<Agent>& parent, const Regs& point,
                         const Statements& body) {
    std::map<FieldId, Reg> values = first_values(table, parent, point);
    Inst spawn{.op = context_.is_simultaneous() ? Op::defer_spawn : Op::spawn, .args = {id}, .table = table};
    const auto add_fields = [&](const std::function<Reg(Reg)>& value_of) {
        for (const auto& [field, value] : values) {
            if (b_.is(value, false)) continue;
            spawn.fields.push_back(field);
            spawn.args.push_back(value_of(value));
        }
    };
    if (spawn.op == Op::spawn) {
        add_fields(std::identity());
        return run_as({table, b_.add_with_result(spawn, ir::Type::integer, table)}, body);
    }

    for (auto& [field, value] : values) value = b_.declare(value);
    auto unborn = std::make_shared<std::map<FieldId, Reg>>(values);
    const Reg is_dead = (*unborn)[program_[table].dead] = b_.declare(b_.boolean(false));
    run_as({.table = table, .unborn = unborn}, body);
    b_.branch(b_.invert(b_.read(is_dead)), [&] {
        spawn.args = {id_of({context_.owner_table, context_.owner})};
        add_fields([&](Reg variable) { return b_.read(variable); });
        b_.add(spawn);
    });
}

void Checker::die(const Statement& statement) {
    const Agent pet = current_pet(statement.where, "`die`");
    if (pet.unborn) {
        b_.assign(pet.unborn->at(program_[pet.table].dead), b_.boolean(true));
    } else {
        b_.add({.op = Op::die, .args = {pet.slot}, .table = pet.table});
    }
    b_.add({.op = Op::leave, .label = pet.scope});
}

void Checker::kill(const Statement& statement) {
    refuse_if_simultaneous(statement.where, "`kill`");
    const Expr& target = statement.args[0];
    const Value victim = expression(target);
    if (victim.type.kind != Kind::reference || has(victim.type.tables, ir::patch_table)) {
        refuse(target.where, "`kill` needs one pet, but this is " + describe(victim.type),
               victim.type.kind == Kind::set
                   ? "pick one with `one-of`; to end them all, give the set a block that says `die`"
                   : "");
    }
    for_agent(someone(victim, "there is no pet to kill: this is nobody"),
              [&](const Agent& pet) { b_.add({.op = Op::die, .args = {pet.slot}, .table = pet.table}); });
}

// A dead pet runs nothing more, even if the code since that place in the block is what killed it.
void Checker::stop_if_killed(std::size_t since) {
    if (!context_.self || !context_.self->is_pet() || context_.is_simultaneous()) return;
    const Agent pet = *context_.self;
    bool may_be_dead = false;
    for (const Inst& written : std::span(b_.current()).subspan(since)) {
        ir::walk(written,
                 [&](const Inst& inst) { may_be_dead |= inst.op == Op::die && inst.table == pet.table; });
    }
    if (!may_be_dead) return;
    b_.branch(b_.invert(is_someone(living(reference_to(pet, b_.where)))),
              [&] { b_.add({.op = Op::leave, .label = pet.scope}); });
}

}  // namespace shoal::check
