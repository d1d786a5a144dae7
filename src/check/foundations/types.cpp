#include "check/foundations/types.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace shoal::check {
namespace {

bool are_alike(const Expr& a, const Expr& b) {
    return a.kind == b.kind && a.text == b.text && std::ranges::equal(a.args, b.args, are_alike);
}

std::string_view foreign_type_hint(std::string_view name) {
    for (const std::string_view numeric : {"int", "integer", "float", "double", "real", "num"}) {
        if (name == numeric) return "write `number`";
    }
    if (name == "list" || name == "array") return "write `list of number`, or `number[3]` for an array";
    if (name == "numbers" || name == "booleans" || name == "vectors") return "leave out the `s`";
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
    diagnostics_.refuse(name.where(), "only a `let` or a parameter can hold a set",
                        "keep its members in a list, as in `friends: list of birds`");
}

Type Types::resolve_local(const syntax::TypeName& name) {
    Type named = resolve_names(name.names);
    if (!name.is_list && name.sizes.empty()) return named;
    check_item(named, name.where());
    Type type = list_type(std::move(named));
    for (const Expr& size : name.sizes) type.sizes.push_back(size_for(size));
    return type;
}

// Sizes that are written alike are one, so that arrays which have them need no check to be assigned.
ir::SizeId Types::size_for(const Expr& size) {
    const std::vector<const Expr*>& known = symbols_.array_sizes();
    const auto found = std::ranges::find_if(known, [&](const Expr* each) { return are_alike(*each, size); });
    if (found != known.end()) return ir::SizeId(static_cast<int>(found - known.begin()));
    symbols_.add_array_size(size);
    return program_.array_sizes.add(size.where);
}

void Types::check_item(const Type& item, Location where) const {
    if (item.kind == Kind::list) {
        diagnostics_.refuse(
            where, "there are no lists of lists, or of arrays",
            "use an array of two dimensions, such as `number[2, 2]`, or give each pet a list");
    }
    if (item.tables.size() > 1)
        diagnostics_.refuse(where, "a list holds the agents of one breed, but this is " + describe(item),
                            "name one breed");
    if (has(std::array{Kind::number, Kind::boolean, Kind::vector, Kind::enumeration, Kind::reference},
            item.kind))
        return;
    diagnostics_.refuse(where, "a list cannot hold " + describe(item),
                        item.kind == Kind::set ? "write `list birds` for a list of a set's members" : "");
}

Type Types::for_variable(const Type& type, Location where) const {
    if (type.kind == Kind::enumeration) return whole_enum(type);
    if (type.kind == Kind::set)
        diagnostics_.refuse(where, "a `var` cannot hold a set", "use `let`, or keep a list: `list birds`");
    if (type.kind == Kind::reference && type.tables.empty())
        diagnostics_.refuse(where, "`nobody` does not say what this will refer to",
                            "give it a type, as in `var best: birds = nobody`");
    if (type.kind != Kind::list) return type;
    if (!type.says_what_it_holds())
        diagnostics_.refuse(where, "this does not say what the list will hold",
                            "give it a type, as in `var seen: list of number = []`");
    Type list = list_type(for_variable(*type.item, where));
    list.sizes = type.sizes;
    return list;
}

// The first enum of a field, a memory variable or a param that has all of those values.
Type Types::whole_enum(const Type& some) const {
    std::vector<const Type*> declared;
    for (const TableId table : program_.tables.ids()) {
        for (const Member& member : symbols_.members(table))
            declared.push_back(member.type.item ? member.type.item.get() : &member.type);
    }
    for (int n = 0; n < std::ssize(program_.declarations.params); ++n)
        declared.push_back(&symbols_.param_type(n));
    const auto is_in = [](const Type* part, const Type* whole) {
        return std::ranges::all_of(part->values, [&](int value) { return has(whole->values, value); });
    };
    if (std::ranges::any_of(declared,
                            [&](const Type* each) { return is_in(&some, each) && is_in(each, &some); }))
        return some;
    const auto found = std::ranges::find_if(declared, [&](const Type* each) { return is_in(&some, each); });
    return found == declared.end() ? some : **found;
}

Type Types::resolve_names(const std::vector<syntax::Name>& names) {
    if (names.size() > 1) return resolve_enum(names);
    const auto& [text, where] = names.front();
    if (text == "number") return {Kind::number};
    if (text == "boolean") return {Kind::boolean};
    if (text == "vector") return {Kind::vector};
    if (text == "point" && scope_->in_prelude()) return {Kind::point};
    if (text == "field" && scope_->in_prelude()) return {Kind::field};
    if (text == "patch") {
        symbols_.need_patches(where, "a reference to a patch");
        return {Kind::reference, {ir::patch_table}};
    }
    if (const Global* breed = symbols_.find_global(text); breed != nullptr && breed->is_a_table())
        return {Kind::reference, {symbols_.table_of(*breed)}};
    if (text == "agents") return {Kind::set};
    refuse_unknown(names.front());
}

Type Types::resolve_enum(const std::vector<syntax::Name>& values) {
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
    for (const LinkBreed& links : program_.declarations.links) known.push_back(links.name);
    known.insert(known.end(), program_.declarations.zones.begin(), program_.declarations.zones.end());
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
    if (a.kind == Kind::list) {
        if (a.sizes.size() != b.sizes.size() && std::max(a.sizes.size(), b.sizes.size()) > 1)
            diagnostics_.refuse(where, fmt::format("{} does not go with {}", describe(a), describe(b)));
        if (!a.item && !b.item) return a;
        if (!a.item || !b.item) return list_type(a.item ? *a.item : *b.item);
        Type list = list_type(common(*a.item, *b.item, where));
        check_item(*list.item, where);
        if (a.sizes == b.sizes || a.sizes.size() > 1) list.sizes = a.sizes;
        return list;
    }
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
        case Kind::list: return describe_list(type);
        case Kind::set: return "a set of agents";
        case Kind::color: return "a colour";
        case Kind::shape: return "a shape";
        case Kind::point: return "an agent or a point";
        default: return "a field's name";
    }
}

std::string Types::describe_list(const Type& type) const {
    if (!type.item) return "an empty list";
    static const std::map<Kind, std::string> plurals = {
        {Kind::number, "numbers"}, {Kind::boolean, "booleans"}, {Kind::vector, "vectors"}};
    const Type& item = *type.item;
    std::string items = plurals.contains(item.kind) ? plurals.at(item.kind) : describe(item);
    if (!item.tables.empty()) items = "`" + program_[item.tables.front()].name + "`";
    constexpr std::array shapes{"a list", "an array", "a two-dimensional array"};
    return fmt::format("{} of {}", shapes.at(type.sizes.size()), items);
}

std::string Types::describe_current_agent() const {
    const std::optional<Agent>& self = scope_->self;
    if (!self) return "there is no current agent here";
    return "the current agent is " + describe({Kind::reference, {self->table}});
}

}  // namespace shoal::check
