#include "check/foundations/types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace shoal::check {
namespace {

std::string_view foreign_type_hint(std::string_view name) {
    for (const std::string_view numeric : {"int", "integer", "float", "double", "real", "num"}) {
        if (name == numeric) return "write `number`";
    }
    if (name == "bool") return "write `boolean`";
    if (name == "string" || name == "str" || name == "text")
        return "name the choices, as in `red | green | blue`";
    if (name == "pets" || name == "pet" || name == "agent") return "name one breed";
    return name == "patches" ? "write `patch`" : "";
}

}  // namespace

Type Types::resolve(const syntax::TypeName& name) {
    Type type = resolve_local(name);
    if (type.kind != Kind::set) return type;
    diagnostics_.refuse(name.front().where, "only a `let` or a parameter can hold a set",
                        "mark its members with a boolean field instead");
}

Type Types::resolve_local(const syntax::TypeName& name) {
    if (name.size() > 1) return resolve_enum(name);
    const auto& [text, where] = name.front();
    if (text == "number") return {Kind::number};
    if (text == "boolean") return {Kind::boolean};
    if (text == "vector") return {Kind::vector};
    if (text == "point" && scope_->in_prelude()) return {Kind::point};
    if (text == "field" && scope_->in_prelude()) return {Kind::field};
    if (text == "patch") {
        symbols_.need_patches(where, "a reference to a patch");
        return {Kind::reference, {ir::patch_table}};
    }
    if (const Global* breed = symbols_.find_global(text, Global::Is::breed))
        return {Kind::reference, {program_.breeds[breed->index]}};
    if (text == "agents") return {Kind::set};
    refuse_unknown(name.front());
}

Type Types::resolve_enum(const syntax::TypeName& values) {
    Type type{Kind::enumeration};
    for (const syntax::Name& value : values) {
        // `random` is the one keyword that may be an enum's value.
        if (value.text != "random") symbols_.check_declarable(value);
        if (symbols_.find_enum_value(value.text) == none) program_.enum_values.push_back(value.text);
        const int number = symbols_.find_enum_value(value.text);
        if (number > UINT8_MAX)
            diagnostics_.refuse(value.where, "a model's enums have at most 256 different values in all");
        if (has(type.values, number))
            diagnostics_.refuse(value.where, fmt::format("`{}` is listed twice", value.text));
        type.values.push_back(number);
    }
    return type;
}

void Types::refuse_unknown(const syntax::Name& name) const {
    std::vector<std::string> known = program_.declarations.breeds;
    known.insert(known.begin(), {"number", "boolean", "vector", "patch"});
    const std::string hint(foreign_type_hint(name.text));
    diagnostics_.refuse(name.where, fmt::format("`{}` is not a type", name.text),
                        hint.empty() ? suggest_or_list(name.text, known) : hint);
}

Type Types::common(const Type& a, const Type& b, Location where) const {
    if (a.kind != b.kind) {
        diagnostics_.refuse(where,
                            fmt::format("this is sometimes {} and sometimes {}", describe(a), describe(b)),
                            "make both the same kind");
    }
    if (a.kind == Kind::set)
        diagnostics_.refuse(where, "`if` cannot choose between sets",
                            "put the condition in the set's `where`");
    Type both = a;
    std::ranges::copy_if(b.values, std::back_inserter(both.values),
                         [&](int each) { return !has(a.values, each); });
    std::ranges::copy_if(b.tables, std::back_inserter(both.tables),
                         [&](TableId each) { return !has(a.tables, each); });
    return both;
}

int Types::axis_named(const Expr& field) const {
    const std::size_t axis = std::string_view("xyz").find(field.text);
    if (field.text.size() == 1 && axis < static_cast<std::size_t>(program_.dimensions()))
        return static_cast<int>(axis);
    diagnostics_.refuse(field.where, fmt::format("a vector in this world has no `.{}`", field.text),
                        program_.dimensions() == 2 ? "it has `.x` and `.y`, and a `length(v)`"
                                                   : "it has `.x`, `.y` and `.z`, and a `length(v)`");
}

std::string Types::describe(const Type& type) const {
    std::vector<std::string> names;
    names.reserve(type.values.size() + type.tables.size());
    for (const int value : type.values) names.push_back(program_.enum_values[value]);
    for (const TableId table : type.tables) names.push_back(program_[table].name);
    switch (type.kind) {
        case Kind::number: return "a number";
        case Kind::boolean: return "true or false";
        case Kind::vector: return "a vector";
        case Kind::enumeration: return list_of(names);
        case Kind::reference:
            if (type.tables.size() == 1 && program_[type.tables.front()].is_patches()) return "a patch";
            return names.empty() ? "`nobody`" : "one of the " + list_of(names);
        case Kind::set: return "a set of agents";
        case Kind::color: return "a colour";
        case Kind::shape: return "a shape";
        case Kind::point: return "an agent or a point";
        default: return "a field's name";
    }
}

std::string Types::describe_current_agent() const {
    const std::optional<Agent>& self = scope_->self;
    if (!self) return "there is no current agent here";
    return "the current agent is " + describe({Kind::reference, {self->table}});
}

}  // namespace shoal::check
