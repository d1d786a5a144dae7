#include "check/foundations/list_uses.hpp"

#include <array>

namespace shoal::check {
namespace {

// Whether the expression is that field or variable, or a part of it.
bool leads_to(const Expr& target, const std::string& name) {
    const bool has_owner = target.kind == Expr::Kind::field || target.kind == Expr::Kind::index;
    return target.text == name || (has_owner && leads_to(target.args.front(), name));
}

std::vector<const syntax::Routine*> actions_named(const std::string& name, const syntax::Model& model) {
    std::vector<const syntax::Routine*> found;
    const auto search = [&](const std::vector<syntax::Routine>& actions) {
        for (const syntax::Routine& action : actions) {
            if (action.name.text == name) found.push_back(&action);
        }
    };
    search(model.actions);
    for (const syntax::Breed& breed : model.breeds) search(breed.actions);
    return found;
}

bool may_change_in(const std::string& name, Lines lines, const syntax::Model& model,
                   std::set<const syntax::Routine*>& seen) {
    return syntax::any_statement(lines, [&](const Statement& line) {
        for (std::size_t n = 0; line.kind == Statement::Kind::assign && n < line.args.size(); n += 2) {
            if (leads_to(line.args[n], name)) return true;
        }
        if (line.kind != Statement::Kind::command) return false;
        if (is_list_command(line.name.text) && !line.args.empty() && leads_to(line.args.front(), name))
            return true;
        return std::ranges::any_of(actions_named(line.name.text, model), [&](const syntax::Routine* action) {
            return seen.insert(action).second && may_change_in(name, action->body, model, seen);
        });
    });
}

class UseFinder {
public:
    UseFinder(const std::string& name, const syntax::Model& model) : name_(name), model_(model) {}

    ListUses uses;

    // `repeats` if the lines may run more than once for each list.
    void search(Lines lines, bool repeats) {
        using enum Statement::Kind;
        for (const Statement& line : lines) {
            if (line.kind != command && line.name.text == name_) uses.needs_items = true;
            if (line.kind == command && line.name.text == "show" && actions_named("show", model_).empty()) {
                uses.is_shown |=
                    std::ranges::any_of(line.args, [&](const Expr& arg) { return mentions_it(arg); });
                continue;
            }
            for (const Expr& arg : line.args) search(arg, repeats || line.kind == loop);
            search(line.body, repeats || (line.kind != where && line.kind != match && line.kind != arm));
            search(line.otherwise, repeats);
        }
    }

private:
    [[nodiscard]] bool mentions_it(const Expr& expr) const {
        return expr.is_name(name_) ||
               std::ranges::any_of(expr.args, [&](const Expr& arg) { return mentions_it(arg); });
    }

    [[nodiscard]] bool is_a_def(const std::string& name) const {
        return std::ranges::any_of(model_.defs,
                                   [&](const syntax::Routine& def) { return def.name.text == name; });
    }

    // A pick is made when the list is, so only one can be wanted.
    void search(const Expr& expr, bool repeats) {
        if (is_summary(expr) && expr.args.front().is_name(name_) && !is_a_def(expr.text)) {
            const bool is_new = uses.summaries.insert(expr.text).second;
            uses.needs_items |= expr.text == "one-of" && (repeats || !is_new);
            return;
        }
        uses.needs_items |=
            expr.text == name_ && (expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::each);
        for (const Expr& arg : expr.args) search(arg, repeats || expr.is_query());
    }

    const std::string& name_;
    const syntax::Model& model_;
};

}  // namespace

bool may_change(const std::string& name, Lines lines, const syntax::Model& model) {
    std::set<const syntax::Routine*> seen;
    return !name.empty() && may_change_in(name, lines, model, seen);
}

ListUses uses_of(const std::string& name, Lines lines, const syntax::Model& model) {
    UseFinder finder(name, model);
    finder.search(lines, false);
    return finder.uses;
}

bool is_summary(const Expr& expr) {
    if (expr.args.size() != 1) return false;
    if (expr.kind == Expr::Kind::call) return has(std::array{"length", "min", "max"}, expr.text);
    return expr.kind == Expr::Kind::aggregate &&
           has(std::array{"count", "any", "sum", "mean", "min", "max", "one-of"}, expr.text);
}

bool is_list_command(std::string_view name) {
    return has(std::array{"append", "insert-at", "remove-at", "remove-first", "remove-last"}, name);
}

}  // namespace shoal::check
