#include "check/declarations/tables.hpp"

#include <fmt/format.h>

#include <array>
#include "check/declarations/links_and_zones.hpp"
#include "check/foundations/columns.hpp"

namespace shoal::check {
namespace {

constexpr auto axis_names = std::to_array<const char*>({"x", "y", "z"});

void declare_patch_members(Symbols& symbols) {
    using Role = Member::Role;
    symbols.add_member(ir::patch_table, {"px", {Kind::number}, {}, Role::position, 0});
    symbols.add_member(ir::patch_table, {"py", {Kind::number}, {}, Role::position, 1});
    symbols.add_member(ir::patch_table, {"position", {Kind::vector}, {}, Role::position});
}

void declare_pet_members(TableId table, ir::Program& program, Symbols& symbols) {
    using Role = Member::Role;
    const auto add_column = [&](const char* name, ir::Type type) {
        return program.add_field({.name = name, .table = table, .type = type});
    };
    ir::Table& breed = program.tables[table];
    breed.id = add_column("id", ir::Type::integer);
    breed.position = breed.id.plus(1);
    symbols.add_member(table, {"id", {Kind::number}, breed.id, Role::id});
    for (int a = 0; a < program.dimensions(); ++a) {
        const FieldId column = add_column(axis_names[a], ir::Type::number);
        symbols.add_member(table, {axis_names[a], {Kind::number}, column, Role::position, a});
    }
    for (const FieldId field : breed.fields) program.fields[field].written = true;

    breed.heading = add_column("heading", ir::Type::number);
    breed.hidden = add_column("hidden", ir::Type::boolean);
    breed.dead = add_scratch_field(program, table, "dead", ir::Type::boolean);
    symbols.add_member(table, {"position", {Kind::vector}, breed.position, Role::position});
    symbols.add_member(table, {"heading", {Kind::number}, breed.heading, Role::heading});
    symbols.add_member(table, {"direction", {Kind::vector}, {}, Role::direction});
    symbols.add_member(table, {"hidden", {Kind::boolean}, breed.hidden});
}

void declare_field(TableId table, const syntax::Variable& field, ir::Program& program, Symbols& symbols,
                   Types& types) {
    const auto& [name, where] = field.name;
    symbols.check_declarable(field.name);
    if (const Member* earlier = symbols.find_member(table, name)) {
        if (earlier->declared != nullptr)
            throw Problem{where, fmt::format("`{}` is declared twice", name), "remove one"};
        throw Problem{where, fmt::format("`{}` is a built-in field, and cannot be declared", name),
                      fmt::format("choose another name, such as `my-{}`", name)};
    }
    if (symbols.is_wall(table, name) && !field.type.is("boolean"))
        throw Problem{where, "the patch field `wall` is a boolean", "choose another name, such as `my-wall`"};
    const Type type = types.resolve(field.type);
    const FieldId first = add_columns(program, table, name, type);
    if (name == "velocity" && type.kind == Kind::vector && program[table].is_breed())
        program.tables[table].velocity = first;
    if (symbols.is_wall(table, name)) program.world.wall = first;
    symbols.add_member(table, {.name = name, .type = type, .field = first, .declared = &field});
}

void declare_wall(ir::Program& program, Symbols& symbols) {
    program.world.wall = add_columns(program, ir::patch_table, "wall", {Kind::boolean});
    symbols.add_member(ir::patch_table, {"wall", {Kind::boolean}, program.world.wall});
}

}  // namespace

void declare_tables(const syntax::Model& model, bool with_walls, ir::Program& program,
                    Diagnostics& diagnostics, Symbols& symbols, Types& types) {
    // All the tables come first, since a field may refer to any of them.
    program.tables.add({"memory", ir::Table::Kind::memory});
    program.tables.add({"patches", ir::Table::Kind::patches});
    for (const syntax::Breed& breed : model.breeds) {
        symbols.declare_global(breed.name, Global::Is::breed, static_cast<int>(program.breeds.size()));
        program.breeds.push_back(program.tables.add({breed.name.text, ir::Table::Kind::breed}));
        program.declarations.breeds.push_back(breed.name.text);
    }

    name_links_and_zones(model, program, symbols);

    const auto declare_fields = [&](TableId table, const std::vector<syntax::Variable>& fields) {
        for (const syntax::Variable& field : fields)
            diagnostics.attempt([&] { declare_field(table, field, program, symbols, types); });
    };
    if (!model.patch_fields.empty())
        diagnostics.attempt(
            [&] { symbols.need_patches(model.patch_fields.front().name.where, "a patch field"); });
    declare_patch_members(symbols);
    declare_fields(ir::patch_table, model.patch_fields);
    if (with_walls && program.world.has_patches && !program.world.wall.exists())
        declare_wall(program, symbols);
    for (const TableId breed : program.breeds) {
        declare_pet_members(breed, program, symbols);
        declare_fields(breed, symbols.syntax_of(breed)->fields);
    }
    for (std::size_t n = 0; n < model.links.size(); ++n) {
        diagnostics.attempt(
            [&] { declare_link_members(model.links[n], program.link_breeds[n], program, symbols); });
        declare_fields(program.link_breeds[n], model.links[n].fields);
    }
    for (std::size_t n = 0; n < model.zones.size(); ++n) {
        diagnostics.attempt(
            [&] { declare_zone_members(model.zones[n], program.zone_breeds[n], program, symbols, types); });
        declare_fields(program.zone_breeds[n], model.zones[n].fields);
    }
    declare_fields(ir::memory_table, model.memory);
}

}  // namespace shoal::check
