#include "check/statements/match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace shoal::check {
namespace {

using Cases = std::vector<std::string>;  // of one matched value
using Arm = std::vector<Cases>;          // the cases that fit, for each matched value

// Adds some of the combinations that start with `chosen` and fit none of the arms. The search can take
// exponential time, so it reports each step to `count_step`.
void find_missing(const Arm& all, const std::vector<const Arm*>& arms, Cases& chosen,
                  std::vector<std::string>& missing, const Action& count_step) {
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
        count_step();
        std::vector<const Arm*> fitting;
        std::ranges::copy_if(arms, std::back_inserter(fitting),
                             [&](const Arm* arm) { return has((*arm)[n], value); });
        chosen.push_back(value);
        find_missing(all, fitting, chosen, missing, count_step);
        chosen.pop_back();
    }
}

std::vector<std::string> missing_cases(const Arm& all, const std::vector<Arm>& arms,
                                       const Action& count_step) {
    std::vector<const Arm*> every_arm;
    every_arm.reserve(arms.size());
    for (const Arm& arm : arms) every_arm.push_back(&arm);
    Cases chosen;
    std::vector<std::string> missing;
    find_missing(all, every_arm, chosen, missing, count_step);
    return missing;
}

Arm arm_of(const Statement& written, const Arm& all) {
    if (written.patterns.empty()) return all;
    if (written.patterns.size() != all.size()) {
        throw Problem{written.where,
                      fmt::format("each arm needs a case for each of the {} matched values", all.size()),
                      "`_` fits any value, and `|` joins the cases of one"};
    }
    Arm fitting(all.size());
    for (std::size_t n = 0; n < all.size(); ++n) {
        Cases named;
        for (const auto& [name, where] : written.patterns[n]) {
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

void Match::lower(const Statement& statement) {
    std::vector<Value> subjects;
    Arm all;
    for (const Expr& expr : statement.args) {
        // An enum's value, as a subject, asks whether the agent is in that state.
        const Type condition{Kind::boolean};
        subjects.push_back(operands_.value(expr, symbols_.names_enum_value(expr) ? &condition : nullptr));
        all.push_back(cases_of(subjects.back().type, expr.where));
    }

    std::vector<Arm> arms;
    Reg unmatched = b_.boolean(true);
    for (const Statement& written : statement.body) {
        const Arm& arm = arms.emplace_back(arm_of(written, all));
        Reg fits = unmatched;
        for (std::size_t n = 0; n < all.size(); ++n) {
            Reg is_listed = b_.boolean(arm[n] == all[n]);
            for (const std::string& name : arm[n])
                is_listed = b_.either(is_listed, is_case(subjects[n], name));
            fits = b_.both(fits, is_listed);
        }
        unmatched = b_.both(unmatched, b_.invert(fits));
        b_.branch(fits, [&] { block_lowering_.block(written.body); });
    }

    const std::vector<std::string> missing =
        missing_cases(all, arms, [&] { limits_.count_operation(b_.where); });
    if (missing.empty()) return;
    diagnostics_.refuse(statement.where, "this `match` has no arm for " + list_of(missing),
                        "add one, or end with `otherwise:`");
}

std::vector<std::string> Match::cases_of(const Type& type, Location where) const {
    if (type.kind == Kind::boolean) return {"true", "false"};
    if (type.kind != Kind::enumeration) {
        diagnostics_.refuse(where,
                            "`match` chooses between an enum's values, or true and false, but this is " +
                                types_.describe(type),
                            "use `where` and `otherwise`");
    }
    Cases cases;
    for (const int value : type.values) cases.push_back(program_.enum_values[value]);
    return cases;
}

Reg Match::is_case(const Value& subject, const std::string& name) {
    if (subject.type.kind == Kind::boolean) return name == "true" ? subject.reg() : b_.invert(subject.reg());
    return b_.equal(subject.reg(), b_.enum_value(symbols_.find_enum_value(name)));
}

}  // namespace shoal::check
