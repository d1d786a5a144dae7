#include "check/statements/births.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

namespace shoal::check {
namespace {

bool is_same_type(const Type& a, const Type& b) {
    if (a.item && b.item) return a.sizes == b.sizes && is_same_type(*a.item, *b.item);
    return a.kind == b.kind && std::ranges::is_permutation(a.values, b.values) && a.tables == b.tables;
}

}  // namespace

void Births::create(const Statement& statement) {
    stages_.refuse_if_simultaneous(statement.where, "`create`");
    const TableId breed = symbols_.breed_named(statement.name);
    const Reg wanted = b_.op(Op::floor, {operands_.number(statement.args[0], "how many to create")});
    create_many(breed, wanted, statement.body);
}

void Births::lower_newcomers() {
    for (const TableId breed : program_.breeds) {
        const Reg asked_table = b_.input(ir::Input::newcomers_table);
        const Reg is_asked = b_.equal(asked_table, b_.number(breed.index()));
        const Reg count = b_.input(ir::Input::newcomers_count);
        create_many(breed, b_.select(is_asked, count, b_.number(0)), {});
    }
}

void Births::create_many(TableId breed, Reg wanted, const syntax::Statements& body) {
    const Reg is_wanted = b_.at_most(b_.number(1), wanted);
    const Reg count = b_.select(is_wanted, wanted, b_.number(0));
    const Reg first_id =
        b_.emit_value({.op = Op::reserve, .args = {count}, .table = breed}, ir::Type::integer);
    const auto make_all = [&] {
        const Regs origin = geometry_.apply_edges(conversions_.zero_of({Kind::vector}).parts);
        b_.repeat(count, [&](Reg, Reg pass) { give_birth({breed, b_.add(first_id, pass), origin}, body); });
    };
    stages_.serial(make_all, breed, count);
}

TableId Births::breed_in(const Statement& command) const {
    const Expr& name = command.args[0];
    return symbols_.breed_named({name.text, name.where});
}

void Births::hatch(const Statement& statement) {
    const TableId breed = breed_in(statement);
    const Agent parent = agents_.current_pet(statement.where, "`hatch`");
    give_birth({breed, b_.integer(ir::nobody), agents_.position_of(parent), parent}, statement.body);
}

void Births::sprout(const Statement& statement) {
    const TableId breed = breed_in(statement);
    const Reg next_id = b_.integer(ir::nobody);
    if (scope_->has_pointer() && !scope_->in_agent_block) {
        return stages_.serial([&] {
            const Regs position = geometry_.apply_edges(geometry_.pointer());
            give_birth({breed, next_id, position}, statement.body);
        });
    }
    symbols_.need_patches(statement.where, "outside `brush:`, `sprout`");
    const Reg patch = agents_.patch_under(agents_.current(statement.where, "`sprout`"));
    give_birth({breed, next_id, geometry_.centre_of_patch(patch)}, statement.body);
}

void Births::make_link(TableId links, std::map<FieldId, Reg> columns, Reg is_new,
                       const syntax::Statements& body) {
    give_birth(
        {.breed = links, .id = b_.integer(ir::nobody), .columns = std::move(columns), .is_new = is_new},
        body);
}

Value Births::default_of(const Member& member) {
    if (member.declared == nullptr) return conversions_.zero_of(member.type);
    const std::optional<Expr>& written = member.declared->value;
    if (!written) return conversions_.zero_of(member.type);
    return operands_.of_params(*written, member.type, fmt::format("`{}`", member.name));
}

// A field is inherited if the parent has one of the same name and type.
Births::FieldValues Births::first_values(const Birth& birth) {
    const std::optional<Agent>& parent = birth.parent;
    FieldValues values{birth.columns};
    for (int a = 0; a < std::ssize(birth.position); ++a)
        values.columns[program_[birth.breed].position.plus(a)] = birth.position[a];
    for (const Member& member : symbols_.members(birth.breed)) {
        if (member.role != Member::Role::plain && member.role != Member::Role::heading) continue;
        const Member* source = parent ? symbols_.find_member(parent->table, member.name) : nullptr;
        const bool inherits = source != nullptr && is_same_type(source->type, member.type);
        const Value value =
            parent && inherits ? agents_.read(*parent, *source, b_.where) : default_of(member);
        if (value.list) values.lists[member.field] = value;
        for (int part = 0; part < std::ssize(value.parts); ++part) {
            const FieldId field = member.field.plus(part);
            values.columns[field] = value.parts[part];
            if (!inherits) agents_.require_storable(field, value.parts[part]);
            // A column that gets only zeros, and copies from itself, stays all zeros.
            if (source != &member && !b_.is(value.parts[part], false)) program_.fields[field].written = true;
        }
    }
    return values;
}

// The list must be one of the program's own.
void Births::add_columns_for(FieldId field, const Value& list, std::map<FieldId, Reg>& columns) {
    lists_.for_each(list, [&](const Value& item, Reg) {
        for (const Reg part : item.parts) agents_.require_storable(field, part);
    });
    Inst copy{.op = Op::copy_for_field, .list = list.list->storage.list};
    for (int n = 0; n < ir::item_columns; ++n)
        columns[field.plus(n)] = copy.results.emplace_back(b_.fresh(ir::Type::integer));
    b_.emit(std::move(copy));
}

void Births::give_birth(const Birth& birth, const syntax::Statements& body) {
    FieldValues values = first_values(birth);
    if (scope_->is_simultaneous()) return defer_birth(birth, std::move(values), body);
    for (const auto& [field, list] : values.lists) {
        if (!b_.is(lists_.length(list), false)) add_columns_for(field, lists_.copy(list), values.columns);
    }
    Inst spawn{.op = Op::spawn, .args = {birth.id}, .table = birth.breed};
    for (const auto& [field, value] : values.columns) {
        if (b_.is(value, false)) continue;
        spawn.fields.push_back(field);
        spawn.args.push_back(value);
    }
    const Reg slot = b_.emit_value(std::move(spawn), ir::Type::integer, birth.breed);
    agent_blocks_.run_as({.table = birth.breed, .slot = slot, .is_link_of_outer = birth.is_new.exists()},
                         body);
}

// The newborn's block works on variables. It is made from them when the ask ends, unless it has died. A link
// is asked for in any case, since it may be renewed, or its block may have added to others.
void Births::defer_birth(const Birth& birth, FieldValues values, const syntax::Statements& body) {
    const TableId breed = birth.breed;
    const bool is_link = birth.is_new.exists();
    const auto unborn = std::make_shared<Unborn>();
    for (auto& [field, value] : values.columns) {
        value = b_.declare(value);
        unborn->variables[field] = value;
    }
    for (auto& [field, list] : values.lists) {
        list = lists_.copy(list);
        unborn->lists[field] = list.list->storage.list;
    }
    const Reg is_dead = b_.declare(b_.boolean(false));
    unborn->variables[program_[breed].dead] = is_dead;
    const Agent newborn{.table = breed, .unborn = unborn, .is_link_of_outer = is_link};
    b_.branch(is_link ? birth.is_new : b_.boolean(true), [&] { agent_blocks_.run_as(newborn, body); });
    if (is_link) values.columns[program_[breed].dead] = is_dead;

    b_.branch(is_link ? b_.boolean(true) : b_.invert(b_.read(is_dead)), [&] {
        Inst spawn{.op = Op::defer_spawn, .args = {agents_.id_of(scope_->owner)}, .table = breed};
        for (auto& [field, value] : values.columns) value = b_.read(value);
        for (const auto& [field, list] : values.lists) add_columns_for(field, list, values.columns);
        for (const auto& [field, value] : values.columns) {
            spawn.fields.push_back(field);
            spawn.args.push_back(value);
        }
        b_.emit(std::move(spawn));
    });
}

}  // namespace shoal::check
