// Lines that compile, but are unlikely to do what their author meant.
#include "check/checker.hpp"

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

// The first bare name that passes the test. Names inside a query are about that query's candidate.
const Expr* find_name(const Expr& expr, const std::function<bool(const Expr&)>& test) {
    if (expr.is_query()) return nullptr;
    if ((expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::call) && test(expr)) return &expr;
    for (const Expr& argument : expr.args) {
        if (const Expr* found = find_name(argument, test)) return found;
    }
    return nullptr;
}

}  // namespace

void Checker::warn(Location where, std::string message, std::string hint) {
    warnings_.push_back({context_.in_prelude() ? model_place_ : where, std::move(message), std::move(hint)});
}

// Whether a name tells something of the current agent, if that is one of this table.
bool Checker::is_about_agent(const Expr& name, TableId table, std::set<int>& seen_defs) const {
    if (name.kind == Expr::Kind::name) {
        const Member* state = find_member(table, "state");
        const bool is_state = state != nullptr && state->type.kind == Kind::enumeration &&
                              has(state->type.values, find_enum_value(name.text));
        if (is_state || find_member(table, name.text) != nullptr) return true;
    }
    const Global* global = find_global(name.text);
    if (global == nullptr || global->is != Global::Is::def || !seen_defs.insert(global->index).second)
        return false;
    const auto is_about_it = [&](const Expr& inner) { return is_about_agent(inner, table, seen_defs); };
    return std::ranges::any_of(model_.defs[global->index].body, [&](const Statement& line) {
        return find_name(line.args.front(), is_about_it) != nullptr;
    });
}

void Checker::warn_if_meant_for_candidate(const Expr& logic) {
    const Expr* query = open_ended_query(logic.args.front());
    if (query == nullptr || !context_.self || context_.in_prelude()) return;
    const auto suits = [&](const Expr& name, TableId table) {
        std::set<int> seen_defs;
        return is_about_agent(name, table, seen_defs);
    };
    const Expr* name = find_name(logic.args.back(), [&](const Expr& each) {
        return find_local(each.text) == nullptr && suits(each, context_.self->table) &&
               std::ranges::all_of(candidate_tables_.at(query),
                                   [&](TableId table) { return suits(each, table); });
    });
    if (name == nullptr) return;
    warn(name->where,
         fmt::format("this `{}` is the asker's, and not the candidate's, since the query ends before `{}`",
                     name->text, logic.text),
         fmt::format("to test the candidate, write `where (… {} …)`; to test the asker, put the whole query "
                     "in brackets",
                     logic.text));
}

void Checker::warn_of_hiding_fields() {
    for (const TableId table : members_.ids()) {
        if (table == ir::memory_table) continue;
        for (const Member& member : members_[table]) {
            const Global* hidden = find_global(member.name);
            if (member.declared == nullptr || hidden == nullptr) continue;
            const bool is_param = hidden->is == Global::Is::param;
            if (!is_param && hidden->is != Global::Is::memory) continue;
            // `speed: number = speed` gives each agent its own copy of a param on purpose.
            const std::optional<Expr>& start = member.declared->value;
            if (start &&
                find_name(*start, [&](const Expr& name) { return name.text == member.name; }) != nullptr)
                continue;
            warn(member.declared->name.where,
                 fmt::format("this field hides the {} `{}` of line {}, so {} never see that one",
                             is_param ? "param" : "memory variable", member.name, hidden->where.line,
                             program_[table].name),
                 is_param ? fmt::format("rename one of them, or start the field from the param with `= {}`",
                                        member.name)
                          : "rename one of them");
        }
    }
}

// A `let` or a parameter may well share a param's name. It is a trap only if nothing reads the param itself.
void Checker::warn_of_hidden_params() {
    for (const auto& [index, where] : params_hidden_at_) {
        if (params_read_.contains(index)) continue;
        warn(where,
             fmt::format("this is a `let` or a parameter, and nothing reads the param `{}` that it hides",
                         program_.declarations.params[index].name),
             "rename one of them");
    }
}

void Checker::warn_if_ties_drift(const Set& members, Location where) {
    if (!has(members.tables, ir::patch_table)) return;
    warn(where,
         fmt::format("patches are often equally near, and `{}` then takes the lowest, so pets that follow it "
                     "drift south and west",
                     context_.in_prelude() ? context_.builtin : "nearest"),
         "to break ties at random, write `min-one-of patches in-radius r where … report (distance)`");
}

}  // namespace shoal::check
