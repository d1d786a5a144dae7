#include "check/declarations/links_and_zones.hpp"

#include "check/foundations/columns.hpp"

namespace shoal::check {

void name_links_and_zones(const syntax::Model& model, ir::Program& program, Symbols& symbols) {
    for (const syntax::LinkBreed& breed : model.links) {
        symbols.declare_global(breed.name, Global::Is::link_breed,
                               static_cast<int>(program.link_breeds.size()));
        program.link_breeds.push_back(program.tables.add({breed.name.text, ir::Table::Kind::links}));
        program.declarations.links.push_back({breed.name.text, breed.is_directed, breed.decay.has_value()});
    }
    for (const syntax::ZoneBreed& breed : model.zones) {
        symbols.declare_global(breed.name, Global::Is::zone_breed,
                               static_cast<int>(program.zone_breeds.size()));
        program.zone_breeds.push_back(program.tables.add({breed.name.text, ir::Table::Kind::zones}));
        program.declarations.zones.push_back(breed.name.text);
    }
}

void declare_link_members(const syntax::LinkBreed& breed, TableId table, ir::Program& program,
                          Symbols& symbols) {
    using Role = Member::Role;
    if (program.breeds.empty())
        throw Problem{breed.name.where, "links join pets, and this model has none",
                      "declare a breed under `pets:`"};
    ir::Table& links = program.tables[table];
    ir::LinkColumns& columns = links.link;
    columns.is_directed = breed.is_directed;
    columns.breeds = {program.breeds, program.breeds};
    if (!breed.between.empty())
        columns.breeds = {
            {{symbols.breed_named(breed.between.front())}, {symbols.breed_named(breed.between.back())}}};

    links.id = program.add_field({.name = "id", .table = table, .type = ir::Type::integer});
    symbols.add_member(table, {"id", {Kind::number}, links.id, Role::id});
    LinkBreed& declared = program.declarations.links[table.index() - program.link_breeds.front().index()];
    for (int end = 0; end < 2; ++end) {
        const std::string name = end == 0 ? "end1" : "end2";
        const Type type{Kind::reference, columns.breeds[end]};
        columns.ends[end] = add_columns(program, table, name, type);
        symbols.add_member(table, {name, type, columns.ends[end], Role::link_end});
        for (const TableId pets : type.tables)
            (end == 0 ? declared.end1 : declared.end2).push_back(program[pets].name);
    }
    if (breed.decay) {
        columns.renewed = add_columns(program, table, "renewed", {Kind::number});
        symbols.add_member(table, {"renewed", {Kind::number}, columns.renewed, Role::fixed});
    }
    for (const FieldId field : links.fields) program.fields[field].written = true;
    links.dead = add_scratch_field(program, table, "dead", ir::Type::boolean);
    symbols.add_member(table, {"other-end", {Kind::reference}, {}, Role::other_end});
    symbols.add_member(table, {"link-length", {Kind::number}, {}, Role::link_length});
}

void declare_zone_members(const syntax::ZoneBreed& breed, TableId table, ir::Program& program,
                          Symbols& symbols, Types& types) {
    symbols.need_patches(breed.name.where, "a zone");
    const auto add = [&](const char* name) {
        const FieldId field = program.add_field({.name = name, .table = table, .written = true});
        symbols.add_member(table, {name, {Kind::number}, field, Member::Role::fixed});
        return field;
    };
    const auto add_pair = [&](const char* first, const char* second) {
        const FieldId field = add(first);
        add(second);
        return field;
    };
    ir::ZoneColumns& columns = program.tables[table].zone;
    columns = {types.size_for(breed.size), add_pair("zx", "zy"), add_pair("px", "py"), add_pair("x", "y"),
               add("size")};
    symbols.add_member(table, {"position", {Kind::vector}, columns.centre, Member::Role::fixed});
}

}  // namespace shoal::check
