// `match`, and the search for a case that it misses.
#include "check/checker.hpp"

namespace shoal::check {
namespace {

using Cases = std::vector<std::string>;  // of one matched value
using Arm = std::vector<Cases>;          // the cases that fit, for each matched value

// Adds some of the combinations that start with `chosen` and fit none of the arms.
void find_missing(const Arm& all, const std::vector<const Arm*>& arms, Cases& chosen,
                  std::vector<std::string>& missing, Builder& budget) {
    constexpr std::size_t most_listed = 6;
    const std::size_t n = chosen.size();
    const auto fits_the_rest = [&](const Arm* arm) {
        return std::equal(all.begin() + std::ssize(chosen), all.end(), arm->begin() + std::ssize(chosen));
    };
    if (missing.size() == most_listed || std::ranges::any_of(arms, fits_the_rest)) return;
    if (n == all.size()) {
        missing.push_back(fmt::format("{}", fmt::join(chosen, ", ")));
        return;
    }
    for (const std::string& value : all[n]) {
        budget.spend();
        std::vector<const Arm*> fitting;
        std::ranges::copy_if(arms, std::back_inserter(fitting),
                             [&](const Arm* arm) { return has((*arm)[n], value); });
        chosen.push_back(value);
        find_missing(all, fitting, chosen, missing, budget);
        chosen.pop_back();
    }
}

Arm cases_of(const Statement& arm, const Arm& all) {
    if (arm.patterns.empty()) return all;
    if (arm.patterns.size() != all.size()) {
        throw Problem{arm.where,
                      fmt::format("each arm needs a case for each of the {} matched values", all.size()),
                      "`_` fits any value, and `|` joins the cases of one"};
    }
    Arm fitting(all.size());
    for (std::size_t n = 0; n < all.size(); ++n) {
        Cases named;
        for (const auto& [name, where] : arm.patterns[n]) {
            if (name != "_" && !has(all[n], name)) {
                throw Problem{where, fmt::format("`{}` is not one of the cases here", name),
                              suggest_or_list(name, all[n])};
            }
            named.push_back(name);
        }
        std::ranges::copy_if(all[n], std::back_inserter(fitting[n]),
                             [&](const auto& name) { return has(named, name) || has(named, "_"); });
    }
    return fitting;
}

}  // namespace

void Checker::match(const Statement& statement) {
    std::vector<Value> subjects;
    Arm all;
    for (const Expr& expr : statement.args) {
        const bool is_a_state = expr.kind == Expr::Kind::name && find_enum_value(expr.text) != none;
        const Type truth{Kind::boolean};
        const Value& subject = subjects.emplace_back(expression(expr, is_a_state ? &truth : nullptr));
        Cases& cases = all.emplace_back();
        if (subject.type.kind == Kind::boolean) {
            cases = {"true", "false"};
        } else if (subject.type.kind == Kind::enumeration) {
            for (const int value : subject.type.values) cases.push_back(program_.enum_values[value]);
        } else {
            refuse(expr.where,
                   "`match` chooses between an enum's values, or true and false, but this is " +
                       describe(subject.type),
                   "use `where` and `otherwise`");
        }
    }
    const auto is_case = [&](const Value& subject, const std::string& name) {
        if (subject.type.kind == Kind::boolean)
            return name == "true" ? subject.reg() : b_.invert(subject.reg());
        return b_.equal(subject.reg(), b_.constant(ir::Type::byte, find_enum_value(name)));
    };

    std::vector<Arm> arms;
    Reg unmatched = b_.boolean(true);
    for (const Statement& written : statement.body) {
        const Arm& arm = arms.emplace_back(cases_of(written, all));
        Reg fits = unmatched;
        for (std::size_t n = 0; n < all.size(); ++n) {
            Reg is_listed = b_.boolean(arm[n] == all[n]);
            for (const std::string& name : arm[n])
                is_listed = b_.either(is_listed, is_case(subjects[n], name));
            fits = b_.both(fits, is_listed);
        }
        unmatched = b_.both(unmatched, b_.invert(fits));
        b_.branch(fits, [&] { block(written.body); });
    }

    std::vector<const Arm*> every_arm;
    every_arm.reserve(arms.size());
    for (const Arm& arm : arms) every_arm.push_back(&arm);
    Cases chosen;
    std::vector<std::string> missing;
    find_missing(all, every_arm, chosen, missing, b_);
    if (!missing.empty())
        refuse(statement.where, "this `match` has no arm for " + list_of(missing),
               "add one, or end with `otherwise:`");
}

}  // namespace shoal::check
