// What a bare name means, and what to say when it means nothing.
#include "check/check.hpp"
#include "check/checker.hpp"
#include "syntax/foreign_idioms.hpp"

namespace shoal::check {
namespace {

constexpr auto core_words = std::to_array<std::string_view>(
    {"true", "false", "nobody", "self", "mine", "die", "hatch", "sprout", "kill", "diffuse"});

}  // namespace

Value Checker::name(const Expr& expr, const Type* expected) {
    const std::string& word = expr.text;
    if (expected != nullptr) {
        if (std::optional<Value> value = expected_name(expr, *expected)) return *value;
    }
    if (std::optional<Value> value = reserved_name(expr)) return *value;
    const Value* local = find_local(word);
    if (context_.in_query && (local == nullptr || context_.query_is_near)) {
        if (std::optional<Value> value = query_name(expr)) return *value;
    }
    if (local != nullptr) {
        if (local->type.kind == Kind::broken) throw Problem{};
        if (const Global* hidden = find_global(word); hidden != nullptr && hidden->is == Global::Is::param)
            params_hidden_at_.emplace(hidden->index, expr.where);
        return *local;
    }
    if (const std::optional<Agent>& self = context_.self) {
        if (const Member* member = find_member(self->table, word)) return read(*self, *member, expr.where);
    }
    if (const Global* global = find_global(word)) return global_value(expr, *global);
    if (const int value = find_enum_value(word); value != none)
        return zero_of({.kind = Kind::enumeration, .values = {value}});
    return call_builtin(expr);
}

std::optional<Value> Checker::expected_name(const Expr& expr, const Type& expected) {
    const int value = find_enum_value(expr.text);
    if (value == none) return std::nullopt;
    Value named = zero_of({.kind = Kind::enumeration, .values = {value}});
    if (expected.kind == Kind::enumeration && has(expected.values, value)) return named;
    if (expected.kind != Kind::boolean || !context_.self) return std::nullopt;
    const Member* state = find_member(context_.self->table, "state");
    if (state == nullptr || state->type.kind != Kind::enumeration || !has(state->type.values, value))
        return std::nullopt;
    return boolean_value(b_.equal(read(*context_.self, *state, expr.where).reg(), named.reg()));
}

std::optional<Value> Checker::reserved_name(const Expr& expr) {
    if (expr.text == "true" || expr.text == "false") return boolean_value(b_.boolean(expr.text == "true"));
    if (expr.text == "nobody") return Value{{Kind::reference}};
    if (expr.text == "patch") {
        refuse(expr.where, "`patch` is not a value: only its fields can be read or assigned",
               "write `patch.field`; for the patch itself, write `patch-at(x, y)`");
    }
    if (const std::optional<Agent> agent = agent_named(expr)) return reference_to(*agent, expr.where);
    return std::nullopt;
}

std::optional<Value> Checker::query_name(const Expr& expr) {
    if (expr.text != "offset" && expr.text != "distance") return std::nullopt;
    if (context_.origin.empty()) {
        refuse(expr.where,
               fmt::format("`{}` has nowhere to measure from: no agent asks this query",
                           context_.in_prelude() ? context_.builtin : expr.text),
               "ask it inside an agent's block, or give it a centre with `in-radius r around (x, y)`");
    }
    const Regs way = offset(context_.origin, position_of(current_agent(expr.where, expr.text)));
    return expr.text == "offset" ? vector_value(way) : number_value(length_of(way));
}

Value Checker::global_value(const Expr& expr, const Global& global) {
    if (global.is == Global::Is::param) return param_value(global.index);
    if (global.is == Global::Is::def) return call(expr);
    if (context_.params_only)
        refuse(expr.where, fmt::format("only params can be used here, and `{}` is not one", expr.text));
    if (global.is == Global::Is::monitor) return read_monitor(global.index, expr.where);
    if (global.is == Global::Is::breed) return set_value({.tables = {program_.breeds[global.index]}});
    return read({ir::memory_table, b_.integer(0)}, member_of(ir::memory_table, expr.text, expr.where),
                expr.where);
}

const Value* Checker::find_local(std::string_view name) const {
    for (const Local* local = context_.locals.get(); local != nullptr; local = local->outer.get()) {
        if (local->name == name) return &local->value;
    }
    return nullptr;
}

// The prelude sees none of a model's names.
const Checker::Global* Checker::find_global(const std::string& name) const {
    const auto found = globals_.find(name);
    return found == globals_.end() || context_.in_prelude() ? nullptr : &found->second;
}

int Checker::find_enum_value(std::string_view name) const {
    const auto found = std::ranges::find(program_.enum_values, name);
    if (found == program_.enum_values.end() || context_.in_prelude()) return none;
    return static_cast<int>(found - program_.enum_values.begin());
}

void Checker::bind(const std::string& name, Value value) {
    context_.locals = std::make_shared<Local>(Local{name, std::move(value), context_.locals});
}

std::vector<std::string> Checker::names_in_sight() const {
    std::vector<std::string> names;
    for (const Local* local = context_.locals.get(); local != nullptr; local = local->outer.get())
        names.push_back(local->name);
    if (context_.self) {
        for (const Member& member : members_[context_.self->table]) names.push_back(member.name);
    }
    for (const auto& [name, global] : globals_) names.push_back(name);
    for (const syntax::Routine& action : model_.actions) names.push_back(action.name.text);
    for (const syntax::Breed& breed : model_.breeds) {
        for (const syntax::Routine& action : breed.actions) names.push_back(action.name.text);
    }
    std::ranges::copy(program_.enum_values, std::back_inserter(names));
    std::ranges::copy(builtin_names(), std::back_inserter(names));
    names.insert(names.end(), core_words.begin(), core_words.end());
    return names;
}

// Refuses a name that would mean something in another place.
void Checker::explain_misplaced(const std::string& name, Location where) const {
    if (name == "offset" || name == "distance") {
        refuse(where, fmt::format("`{}` has a meaning only in a query's `where` or `report`", name),
               fmt::format("write `{}-to(target)`", name));
    }
    std::vector<std::string> owners;
    for (const TableId table : members_.ids()) {
        if (table == ir::memory_table || (table == ir::patch_table && !program_.world.has_patches)) continue;
        if (find_member(table, name) != nullptr) owners.push_back(program_[table].name);
    }
    if (context_.in_prelude()) {
        refuse(where, fmt::format("`{}` is for pets, but {}", context_.builtin, describe(context_.self)),
               "use it inside a breed's block, such as `birds:`");
    }
    const bool on_patch = context_.self && context_.self->table == ir::patch_table;
    if (owners.empty() && on_patch && (name == "x" || name == "y")) owners = {"pets"};
    if (owners.empty()) return;

    std::string hint = fmt::format(
        "use it inside a `{0}:` block, or in a query such as `mean {0} report ({1})`", owners[0], name);
    if (context_.self && !on_patch && owners[0] == "patches")
        hint = fmt::format("write `patch.{}` for the patch underfoot", name);
    if (context_.self && !on_patch && (name == "px" || name == "py"))
        hint += fmt::format(", or `{}` for the pet's own place", name[1]);
    if (on_patch && (name == "x" || name == "y")) hint = fmt::format("a patch's place is `p{}`", name);
    if (context_.mine && find_member(context_.mine->table, name) != nullptr &&
        (!on_patch || name.size() > 1)) {
        hint = fmt::format("write `mine.{}` for the agent that asks", name);
    }
    refuse(
        where,
        fmt::format("`{}` is a field of {}, but {}", name, list_of(owners, "and"), describe(context_.self)),
        hint);
}

void Checker::unknown_name(const std::string& name, Location where) const {
    explain_misplaced(name, where);
    const std::vector<std::string> known = names_in_sight();
    // A name that is merely like a built-in is more often another language's function than a misspelling.
    std::vector<std::string> guesses = known;
    const std::vector<std::string> builtins = builtin_names();
    std::erase_if(guesses, [&](const std::string& guess) {
        const bool is_own = find_global(guess) != nullptr || find_local(guess) != nullptr;
        return !is_own && (has(builtins, guess) || has(core_words, guess)) && !is_typo_of(name, guess);
    });
    std::string hint = did_you_mean(name, guesses);
    for (std::size_t dash = name.find('-'); dash != std::string::npos; dash = name.find('-', dash + 1)) {
        const std::string left = name.substr(0, dash);
        const std::string right = name.substr(dash + 1);
        if (has(known, left) && (has(known, right) || parse_number(right))) {
            hint = fmt::format("to subtract, put spaces around the minus: `{} - {}`", left, right);
        }
    }
    if (const syntax::ForeignIdiom* idiom = syntax::foreign_name(name)) hint = idiom->hint;
    refuse(where, fmt::format("unknown name `{}`", name), hint);
}

}  // namespace shoal::check
