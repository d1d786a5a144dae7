#include "check/foundations/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

namespace shoal::check {
namespace {

bool is_logic(const Expr& expr) {
    const bool is_operator = expr.kind == Expr::Kind::binary || expr.kind == Expr::Kind::unary;
    return is_operator && (expr.text == "and" || expr.text == "or" || expr.text == "not");
}

// The last query of `a and any birds where ill`, if a reader could take what follows for more of its `where`.
const Expr* open_ended_query(const Expr& expr) {
    if (expr.is_bracketed) return nullptr;
    if (is_logic(expr)) {
        const Expr* last = open_ended_query(expr.args.back());
        return last != nullptr || expr.args.size() == 1 ? last : open_ended_query(expr.args.front());
    }
    if (expr.kind != Expr::Kind::aggregate || expr.args.size() > 1) return nullptr;
    const Expr* members = &expr.args.front();
    if (members->kind == Expr::Kind::few && !members->is_bracketed) members = &members->args.back();
    const bool ends_in_where = members->kind == Expr::Kind::filter && members->text == "where";
    return ends_in_where && !members->is_bracketed ? &expr : nullptr;
}

// The first bare name that passes the test. Queries are skipped, as their names are about their candidates.
const Expr* find_name(const Expr& expr, const std::function<bool(const Expr&)>& test) {
    if (expr.is_query()) return nullptr;
    if ((expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::call) && test(expr)) return &expr;
    for (const Expr& argument : expr.args) {
        if (const Expr* found = find_name(argument, test)) return found;
    }
    return nullptr;
}

}  // namespace

void Warnings::warn(Location where, std::string message, std::string hint) {
    found_.push_back({scope_->place_in_model(where), std::move(message), std::move(hint)});
}

void Warnings::note_local_read(const Expr& name) {
    if (const Global* hidden = symbols_.find_global(name.text, Global::Is::param))
        params_hidden_at_.emplace(hidden->index, name.where);
}

// Whether a name reads a field of that table's current agent, either itself or through defs.
bool Warnings::is_about_agent(const Expr& name, TableId table, std::set<int>& seen_defs) const {
    if (name.kind == Expr::Kind::name) {
        const Member* state = symbols_.find_state(table);
        const bool is_state =
            state != nullptr && has(state->type.values, symbols_.find_enum_value(name.text));
        if (is_state || symbols_.find_member(table, name.text) != nullptr) return true;
    }
    const Global* def = symbols_.find_global(name.text, Global::Is::def);
    if (def == nullptr || !seen_defs.insert(def->index).second) return false;
    const auto is_about_it = [&](const Expr& inner) { return is_about_agent(inner, table, seen_defs); };
    const auto has_one = [&](const Expr& expr) { return find_name(expr, is_about_it) != nullptr; };
    return syntax::any_statement(model_.defs[def->index].body, [&](const Statement& line) {
        return std::ranges::any_of(line.args, has_one);
    });
}

void Warnings::warn_if_meant_for_candidate(const Expr& logic) {
    const Expr* query = open_ended_query(logic.args.front());
    const std::optional<Agent>& asker = scope_->self;
    if (query == nullptr || !asker || scope_->in_prelude()) return;
    const TableId asker_table = asker->table;
    const Expr* name = find_name(logic.args.back(), [&](const Expr& each) {
        const auto suits = [&](TableId table) {
            std::set<int> seen_defs;
            return is_about_agent(each, table, seen_defs);
        };
        return scope_->find_local(each.text) == nullptr && suits(asker_table) &&
               std::ranges::all_of(candidate_tables_.at(query), suits);
    });
    if (name == nullptr) return;
    warn(name->where,
         fmt::format("this `{}` is the asker's, and not the candidate's, since the query ends before `{}`",
                     name->text, logic.text),
         fmt::format("to test the candidate, write `where (… {} …)`; to test the asker, put the whole query "
                     "in brackets",
                     logic.text));
}

void Warnings::warn_if_ties_drift(const Set& members, Location where) {
    if (!has(members.tables, ir::patch_table)) return;
    warn(where,
         fmt::format("patches are often equally near, and `{}` then takes the lowest, so pets that follow it "
                     "drift south and west",
                     scope_->in_prelude() ? scope_->builtin : "nearest"),
         "to break ties at random, write `min-one-of patches in-radius r where … report (distance)`");
}

// A model may declare the names of links' and zones' built-in fields, such as `size`, for its own ends.
void Warnings::warn_if_builtin_hides(const Expr& name, TableId table, const Member& member) {
    const Global* hidden = symbols_.find_global(name.text);
    if (member.declared != nullptr || hidden == nullptr) return;
    warn(name.where,
         fmt::format("this is the built-in field of `{}`, and not the `{}` of line {}", program_[table].name,
                     name.text, hidden->where.line),
         fmt::format("rename that one, or write `self.{}` for the field", name.text));
}

void Warnings::warn_of_hiding_fields() {
    for (const TableId table : symbols_.agent_tables()) {
        for (const Member& member : symbols_.members(table)) warn_if_hiding(table, member);
    }
}

void Warnings::warn_if_hiding(TableId table, const Member& member) {
    const Global* hidden = symbols_.find_global(member.name);
    if (member.declared == nullptr || hidden == nullptr) return;
    const bool is_param = hidden->is == Global::Is::param;
    if (!is_param && hidden->is != Global::Is::memory) return;

    // `speed: number = speed` gives each agent its own copy of a param on purpose.
    const std::optional<Expr>& start = member.declared->value;
    const auto is_same_name = [&](const Expr& name) { return name.text == member.name; };
    if (start && find_name(*start, is_same_name) != nullptr) return;

    warn(member.declared->name.where,
         fmt::format("this field hides the {} `{}` of line {}, so {} never see that one",
                     is_param ? "param" : "memory variable", member.name, hidden->where.line,
                     program_[table].name),
         is_param
             ? fmt::format("rename one of them, or start the field from the param with `= {}`", member.name)
             : "rename one of them");
}

// A `let` or a parameter may well share a param's name. It is a trap only if nothing reads the param itself.
void Warnings::warn_of_hidden_params() {
    for (const auto& [index, where] : params_hidden_at_) {
        if (params_read_.contains(index)) continue;
        warn(where,
             fmt::format("this is a `let` or a parameter, and nothing reads the param `{}` that it hides",
                         program_.declarations.params[index].name),
             "rename one of them");
    }
}

}  // namespace shoal::check
