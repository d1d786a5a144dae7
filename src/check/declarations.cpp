// Breeds, fields and the names that hold throughout a model.
#include "check/checker.hpp"
#include "syntax/parse.hpp"

namespace shoal::check {
namespace {

constexpr auto builtin_fields = std::to_array<std::string_view>(
    {"id", "x", "y", "px", "py", "position", "heading", "direction", "hidden"});

constexpr auto axis_names = std::to_array<const char*>({"x", "y", "z"});

std::string_view type_meant_by(std::string_view name) {
    for (const std::string_view idiom : {"int", "integer", "float", "double", "real", "num"}) {
        if (name == idiom) return "write `number`";
    }
    if (name == "bool") return "write `boolean`";
    if (name == "string" || name == "str" || name == "text")
        return "name the choices, as in `red | green | blue`";
    if (name == "pets" || name == "pet" || name == "agent") return "name one breed";
    return name == "patches" ? "write `patch`" : "";
}

}  // namespace

void Checker::declare_all() {
    Declarations& declared = program_.declarations;
    declared.description = model_.description;
    declared.about = model_.about;
    for (const auto& [key, text] : model_.about) {
        if (key == "name") declared.name = text;
    }
    declare_world();
    program_.tables.add({"memory", ir::Table::Kind::memory});
    program_.tables.add({"patches", ir::Table::Kind::patches});
    for (const syntax::Breed& breed : model_.breeds) {
        declare_global(breed.name, Global::Is::breed, static_cast<int>(program_.breeds.size()));
        program_.breeds.push_back(program_.tables.add({breed.name.text, ir::Table::Kind::breed}));
        declared.breeds.push_back(breed.name.text);
    }
    members_ = decltype(members_)(program_.tables.size());
    if (!model_.patch_fields.empty()) {
        attempt([&] { need_patches(model_.patch_fields.front().name.where, "a patch field"); });
    }
    declare_table(ir::patch_table, model_.patch_fields);
    for (const TableId breed : program_.breeds) declare_table(breed, syntax_of(breed)->fields);
    declare_table(ir::memory_table, model_.memory);
    declare_params();
    declare_presets();

    for (const syntax::Variable& variable : model_.memory)
        declare_global(variable.name, Global::Is::memory, 0);
    for (int i = 0; i < std::ssize(model_.defs); ++i) declare_global(model_.defs[i].name, Global::Is::def, i);
    for (int i = 0; i < std::ssize(model_.monitors); ++i) {
        const syntax::Variable& monitor = model_.monitors[i];
        declare_global(monitor.name, Global::Is::monitor, i);
        attempt([&] {
            const Kind kind = resolve(monitor.type).kind;
            if (kind > Kind::vector)
                refuse(monitor.type[0].where, "a monitor is a number, a boolean or a vector");
            if (!monitor.value)
                refuse(monitor.name.where, "this monitor has no value", "add `=` and an expression");
            if (monitor.name.text == "tick")
                refuse(monitor.name.where, "every row has a `tick` column already", "name it `ticks`");
            declared.monitors.push_back({monitor.name.text, monitor.help, static_cast<Monitor::Type>(kind)});
        });
    }
    check_routine_heads(model_.defs);
    check_routine_heads(model_.actions);
    for (const syntax::Breed& breed : model_.breeds) check_routine_heads(breed.actions);
}

void Checker::check_declarable(const syntax::Name& name, bool is_enum_value) const {
    if (context_.in_prelude() || (is_enum_value && name.text == "random")) return;
    const std::string hint = fmt::format("choose another name, such as `my-{}`", name.text);
    if (syntax::is_keyword(name.text)) {
        refuse(name.where, fmt::format("`{}` is a word of the language, and cannot be a name", name.text),
               hint);
    }
    if (has(builtin_fields, name.text) || (name.text == "z" && program_.dimensions() == 3)) {
        refuse(name.where, fmt::format("`{}` is a built-in field, and cannot be declared", name.text), hint);
    }
}

void Checker::declare_global(const syntax::Name& name, Global::Is is, int index) {
    attempt([&] {
        check_declarable(name);
        const auto [entry, is_new] = globals_.emplace(name.text, Global{is, index, name.where});
        if (is_new) return;
        const auto [first, second] =
            std::minmax({entry->second.where, name.where}, [](auto a, auto b) { return a.line < b.line; });
        refuse(second, fmt::format("`{}` is already declared on line {}", name.text, first.line),
               "rename one of them");
    });
}

void Checker::check_routine_heads(const std::vector<syntax::Routine>& routines) {
    std::set<std::string> names;
    for (const syntax::Routine& routine : routines) {
        attempt([&] {
            check_declarable(routine.name);
            if (!names.insert(routine.name.text).second) {
                refuse(routine.name.where, fmt::format("`{}` is declared twice", routine.name.text),
                       "rename one of them");
            }
            if (!routine.result.empty()) resolve(routine.result);
            std::set<std::string> parameters;
            for (const syntax::Variable& parameter : routine.parameters) {
                check_declarable(parameter.name);
                resolve(parameter.type, true);
                if (parameters.insert(parameter.name.text).second) continue;
                refuse(parameter.name.where,
                       fmt::format("there are two parameters named `{}`", parameter.name.text));
            }
        });
    }
}

FieldId Checker::add_field(TableId table, const std::string& name, ir::Type type, TableId target) {
    return program_.add_field({.name = name, .table = table, .type = type, .target = target});
}

FieldId Checker::add_scratch(TableId table, const std::string& name, ir::Type type) {
    const FieldId field = add_field(table, "(" + name + ")", type);
    program_.fields[field].scratch = true;
    return field;
}

void Checker::declare_builtin_members(TableId table) {
    using Role = Member::Role;
    std::vector<Member>& members = members_[table];
    if (table == ir::patch_table) {
        members = {{"px", {Kind::number}, {}, Role::position, 0},
                   {"py", {Kind::number}, {}, Role::position, 1},
                   {"position", {Kind::vector}, {}, Role::position}};
    }
    if (!program_[table].is_breed()) return;

    ir::Table& about = program_.tables[table];
    about.id = add_field(table, "id", ir::Type::integer);
    about.position = about.id.plus(1);
    members.push_back({"id", {Kind::number}, about.id, Role::id});
    for (int a = 0; a < program_.dimensions(); ++a) {
        members.push_back({axis_names[a],
                           {Kind::number},
                           add_field(table, axis_names[a], ir::Type::number),
                           Role::position,
                           a});
    }
    for (const FieldId field : about.fields) program_.fields[field].written = true;
    about.heading = add_field(table, "heading", ir::Type::number);
    members.push_back({"position", {Kind::vector}, about.position, Role::position});
    members.push_back({"heading", {Kind::number}, about.heading, Role::heading});
    members.push_back({"direction", {Kind::vector}, {}, Role::direction});
    about.hidden = add_field(table, "hidden", ir::Type::boolean);
    members.push_back({"hidden", {Kind::boolean}, about.hidden});
    about.dead = add_scratch(table, "dead", ir::Type::boolean);
}

void Checker::declare_table(TableId table, const std::vector<syntax::Variable>& fields) {
    declare_builtin_members(table);
    for (const syntax::Variable& field : fields) {
        attempt([&] {
            const auto& [name, where] = field.name;
            check_declarable(field.name);
            if (table == ir::patch_table && name == "wall") {
                refuse(where, "the patch field `wall` is reserved, and not supported", "name it `blocked`");
            }
            if (find_member(table, name) != nullptr)
                refuse(where, fmt::format("`{}` is declared twice", name), "remove one");
            const Type type = resolve(field.type);
            const FieldId first(static_cast<int>(program_.fields.size()));
            if (type.kind == Kind::vector) {
                if (name == "velocity" && program_[table].is_breed()) program_.tables[table].velocity = first;
                for (int a = 0; a < program_.dimensions(); ++a)
                    add_field(table, name + "." + axis_names[a], ir::Type::number);
            } else if (type.kind == Kind::reference) {
                add_field(table, name, ir::Type::integer, type.tables.front());
            } else if (type.kind == Kind::enumeration) {
                program_.fields[add_field(table, name, ir::Type::byte)].choices = type.values;
            } else {
                add_field(table, name, type.kind == Kind::number ? ir::Type::number : ir::Type::boolean);
            }
            members_[table].push_back({.name = name, .type = type, .field = first, .declared = &field});
        });
    }
}

Type Checker::resolve(const syntax::TypeName& name, bool allows_sets) {
    if (name.size() > 1) {
        Type type{Kind::enumeration};
        for (const syntax::Name& value : name) {
            check_declarable(value, true);
            if (find_enum_value(value.text) == none) program_.enum_values.push_back(value.text);
            const int number = find_enum_value(value.text);
            if (number > UINT8_MAX)
                refuse(value.where, "a model's enums have at most 256 different values in all");
            if (has(type.values, number))
                refuse(value.where, fmt::format("`{}` is listed twice", value.text));
            type.values.push_back(number);
        }
        return type;
    }
    const auto& [text, where] = name.front();
    if (text == "number") return {Kind::number};
    if (text == "boolean") return {Kind::boolean};
    if (text == "vector") return {Kind::vector};
    if (text == "point" && context_.in_prelude()) return {Kind::point};
    if (text == "field" && context_.in_prelude()) return {Kind::field};
    if (text == "patch") {
        need_patches(where, "a reference to a patch");
        return {Kind::reference, {ir::patch_table}};
    }
    if (const Global* global = find_global(text); global != nullptr && global->is == Global::Is::breed) {
        return {Kind::reference, {program_.breeds[global->index]}};
    }
    if (text == "agents") {
        if (allows_sets) return {Kind::set};
        refuse(where, "only a `let` or a parameter can hold a set",
               "mark its members with a boolean field instead");
    }
    std::vector<std::string> known = program_.declarations.breeds;
    known.insert(known.begin(), {"number", "boolean", "vector", "patch"});
    const std::string idiom(type_meant_by(text));
    refuse(where, fmt::format("`{}` is not a type", text),
           idiom.empty() ? suggest_or_list(text, known) : idiom);
}

const Member* Checker::find_member(TableId table, std::string_view name) const {
    const auto found = std::ranges::find(members_[table], name, &Member::name);
    if (found == members_[table].end()) return nullptr;
    return context_.in_prelude() && found->declared != nullptr ? nullptr : &*found;
}

const syntax::Breed* Checker::syntax_of(TableId table) const {
    const auto found = std::ranges::find(program_.breeds, table);
    return found == program_.breeds.end() ? nullptr : &model_.breeds[found - program_.breeds.begin()];
}

TableId Checker::breed_named(const syntax::Name& name) {
    const Global* global = find_global(name.text);
    if (global != nullptr && global->is == Global::Is::breed) return program_.breeds[global->index];
    const std::string hint = suggest_or_list(name.text, program_.declarations.breeds);
    refuse(name.where, fmt::format("`{}` is not a breed", name.text),
           hint.empty() ? "declare it under `pets:`" : hint);
}

}  // namespace shoal::check
