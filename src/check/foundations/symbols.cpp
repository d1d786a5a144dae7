#include "check/foundations/symbols.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "syntax/parse.hpp"

namespace shoal::check {
namespace {

constexpr auto builtin_fields = std::to_array<std::string_view>(
    {"id", "x", "y", "px", "py", "position", "heading", "direction", "hidden"});

const syntax::Routine* find_routine(const std::vector<syntax::Routine>& routines, std::string_view name) {
    const auto is_it = [&](const syntax::Routine& routine) { return routine.name.text == name; };
    const auto found = std::ranges::find_if(routines, is_it);
    return found == routines.end() ? nullptr : &*found;
}

}  // namespace

Symbols::Symbols(const Symbols& other, const ir::Program& copy)
    : Symbols(other.model_, copy, other.scope_, other.diagnostics_) {
    globals_ = other.globals_;
    members_ = other.members_;
    param_types_ = other.param_types_;
    array_sizes_ = other.array_sizes_;
}

void Symbols::check_declarable(const syntax::Name& name) const {
    if (scope_->in_prelude()) return;
    const auto& [text, where] = name;
    const std::string hint = fmt::format("choose another name, such as `my-{}`", text);
    if (syntax::is_keyword(text))
        diagnostics_.refuse(where, fmt::format("`{}` is a word of the language, and cannot be a name", text),
                            hint);
    if (has(builtin_fields, text) || (text == "z" && program_.dimensions() == 3))
        diagnostics_.refuse(where, fmt::format("`{}` is a built-in field, and cannot be declared", text),
                            hint);
}

void Symbols::declare_global(const syntax::Name& name, Global::Is is, int index) {
    diagnostics_.attempt([&] {
        check_declarable(name);
        const auto [entry, is_new] = globals_.emplace(name.text, Global{is, index, name.where});
        if (is_new) return;
        const auto [first, second] =
            std::ranges::minmax({entry->second.where, name.where}, {}, &Location::line);
        diagnostics_.refuse(second, fmt::format("`{}` is already declared on line {}", name.text, first.line),
                            "rename one of them");
    });
}

std::span<const Member> Symbols::members(TableId table) const {
    const auto found = members_.find(table);
    if (found == members_.end()) return {};
    return found->second;
}

const syntax::Breed* Symbols::syntax_of(TableId table) const {
    const auto found = std::ranges::find(program_.breeds, table);
    return found == program_.breeds.end() ? nullptr : &model_.breeds[found - program_.breeds.begin()];
}

TableId Symbols::table_of(const Global& breed) const {
    if (breed.is == Global::Is::link_breed) return program_.link_breeds[breed.index];
    return (breed.is == Global::Is::zone_breed ? program_.zone_breeds : program_.breeds)[breed.index];
}

std::vector<TableId> Symbols::agent_tables() const {
    std::vector<TableId> tables = program_.dynamic_tables();
    tables.insert(tables.end(), program_.zone_breeds.begin(), program_.zone_breeds.end());
    tables.insert(tables.begin(), ir::patch_table);
    return tables;
}

const Global* Symbols::find_global(const std::string& name) const {
    const auto found = globals_.find(name);
    return found == globals_.end() || scope_->in_prelude() ? nullptr : &found->second;
}

const Global* Symbols::find_global(const std::string& name, Global::Is is) const {
    const Global* global = find_global(name);
    return global != nullptr && global->is == is ? global : nullptr;
}

const Member* Symbols::find_member(TableId table, std::string_view name) const {
    const std::span<const Member> all = members(table);
    const auto found = std::ranges::find(all, name, &Member::name);
    if (found == all.end()) return nullptr;
    return scope_->in_prelude() && found->declared != nullptr ? nullptr : &*found;
}

// A model's own `wall` hides the built-in field.
const Member* Symbols::find_bare_member(TableId table, const std::string& name) const {
    const Member* member = find_member(table, name);
    if (!is_wall(table, name) || (member != nullptr && member->declared != nullptr)) return member;
    if (find_global(name) != nullptr || find_enum_value(name) != none) return nullptr;
    return &member_of(table, name, {});
}

const Member* Symbols::find_state(TableId table) const {
    const Member* state = find_member(table, "state");
    return state != nullptr && state->type.kind == Kind::enumeration ? state : nullptr;
}

// A breed's own action hides a shared one.
const syntax::Routine* Symbols::find_action(TableId table, std::string_view name) const {
    if (scope_->in_prelude()) return nullptr;
    const syntax::Breed* breed = syntax_of(table);
    const syntax::Routine* own = breed != nullptr ? find_routine(breed->actions, name) : nullptr;
    return own != nullptr ? own : find_routine(model_.actions, name);
}

int Symbols::find_enum_value(std::string_view name) const {
    const auto found = std::ranges::find(program_.enum_values, name);
    if (found == program_.enum_values.end() || scope_->in_prelude()) return none;
    return static_cast<int>(found - program_.enum_values.begin());
}

bool Symbols::names_enum_value(const Expr& expr) const {
    return expr.kind == Expr::Kind::name && find_enum_value(expr.text) != none;
}

const Member& Symbols::member_of(TableId table, const std::string& name, Location where) const {
    if (const Member* member = find_member(table, name)) return *member;
    if (is_wall(table, name)) throw UsesWalls{};
    std::vector<std::string> known;
    for (const Member& member : members(table)) known.push_back(member.name);
    if (is_wall(table, "wall") && !has(known, std::string("wall"))) known.emplace_back("wall");
    std::string hint = suggest_or_list(name, known);
    if (has(known, "p" + name)) hint = fmt::format("a patch's place is `p{}`", name);
    diagnostics_.refuse(where, fmt::format("`{}` have no field `{}`", program_[table].name, name), hint);
}

TableId Symbols::breed_named(const syntax::Name& name) const {
    if (find_global(name.text, Global::Is::link_breed) != nullptr) {
        diagnostics_.refuse(name.where, fmt::format("`{}` are links, and not pets", name.text),
                            fmt::format("a pet makes one with `create-link-with({}, target)`", name.text));
    }
    return table_named(name, Global::Is::breed, "a breed", "pets");
}

TableId Symbols::link_breed_named(const syntax::Name& name) const {
    if (find_global(name.text, Global::Is::breed) != nullptr) {
        diagnostics_.refuse(name.where,
                            fmt::format("`{}` are pets, and a breed of links is needed here", name.text),
                            "a command takes the links first, as in `connect-randomly(friends, people, 4)`");
    }
    return table_named(name, Global::Is::link_breed, "a breed of links", "links");
}

TableId Symbols::zone_breed_named(const Expr& name) const {
    return table_named(bare(name), Global::Is::zone_breed, "a breed of zones", "zones");
}

syntax::Name Symbols::bare(const Expr& name) const {
    if (name.kind != Expr::Kind::name)
        diagnostics_.refuse(
            name.where, "this must be the bare name of a breed",
            name.is_set()
                ? "put the filter after the bracket, as in `links-with(friends) where (strength > 1)`"
                : "");
    return {name.text, name.where};
}

TableId Symbols::table_named(const syntax::Name& name, Global::Is is, std::string_view what,
                             std::string_view section) const {
    if (const Global* breed = find_global(name.text, is)) return table_of(*breed);
    std::map<int, std::string> in_order;
    for (const auto& [text, global] : globals_) {
        if (global.is == is) in_order[global.index] = text;
    }
    std::vector<std::string> known;
    known.reserve(in_order.size());
    for (const auto& [index, text] : in_order) known.push_back(text);
    const std::string hint = suggest_or_list(name.text, known);
    diagnostics_.refuse(name.where, fmt::format("`{}` is not {}", name.text, what),
                        hint.empty() ? fmt::format("declare it under `{}:`", section) : hint);
}

FieldId Symbols::patch_field(const Expr& name) const {
    const Value* local = name.kind == Expr::Kind::name ? scope_->find_local(name.text) : nullptr;
    if (local != nullptr && local->type.kind == Kind::field) return local->type.field;
    need_patches(name.where, "this command");
    if (name.kind != Expr::Kind::name)
        diagnostics_.refuse(name.where, "this must be the bare name of a patch field",
                            name.kind == Expr::Kind::field ? "write it without `patch.`" : "");
    const Member& member = member_of(ir::patch_table, name.text, name.where);
    if (member.declared == nullptr || member.type.kind != Kind::number)
        diagnostics_.refuse(name.where, "this must be a number field declared under `patches:`");
    return member.field;
}

void Symbols::need_patches(Location where, std::string_view what) const {
    if (program_.world.has_patches) return;
    diagnostics_.refuse(where,
                        fmt::format("{} needs patches, and this world has none", diagnostics_.subject(what)),
                        "a world has patches when it is given by `x: a..b` and `y: a..b`");
}

}  // namespace shoal::check
