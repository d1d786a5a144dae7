// Expressions that read lists and arrays, or go through values.
#include "generator/generator.hpp"

namespace shoal::test {

std::string Generator::list_fields(const Text& indent) {
    const std::vector<Text> fields = {"notes: list of number = [gain, 2]",
                                      "pals: list of ants",
                                      "trail: list of vector",
                                      "moods: list of calm | busy | tired",
                                      "ways: number[kinds] = 1",
                                      "flags: boolean[2, kinds]",
                                      "pulls: vector[2]"};
    Text text;
    for (const Text& field : fields) text += indent + field + '\n';
    return text;
}

// A few are out of range or fractional, so that failures are compared too.
std::string Generator::place(const Scope& scope) {
    if (chance(2)) return fill("$N", scope);
    const Text own = scope.self != Who::none ? "floor(abs(tame(level))) % kinds" : "1";
    return any_of({"0", "1", "kinds - 1", "random(kinds)", "tick % kinds", own});
}

std::string Generator::stored_list(const Scope& scope) {
    std::vector<Text> names = {"record", "counts"};
    for (const Text& name : scope.lists) names.insert(names.end(), 3, name);
    if (scope.self != Who::none) names.insert(names.end(), {"notes", "notes", "notes", "ways"});
    if (scope.mine != Who::none) names.insert(names.end(), {"mine.notes", "mine.ways"});
    if (scope.is_pet() && has_patches_) names.emplace_back("patch.notes");
    return any_of(names);
}

// The set, and the scope of its `report`.
std::pair<std::string, Generator::Scope> Generator::each(const Scope& scope) {
    const Text name = fmt::format("e{}", names_++);
    Scope inner = scope;
    inner.depth = std::max(scope.depth, 1) + 1;
    const Text values = fill(any_of({"0..$K", "1..kinds", "(-1)..(abs(tame($N)) % 4)", "$L", "$L"}), inner);
    inner.numbers.insert(inner.numbers.end(), 8, name);
    const Text filter = chance(40) ? fill(" where $B", inner) : "";
    return {fmt::format("each {} in {}{}", name, values, filter), inner};
}

std::string Generator::list(const Scope& scope) {
    if (scope.depth >= 3 || chance(45)) return stored_list(scope);
    if (may_ask(scope) && chance(30)) return aggregate(scope, "list", "$N");
    if (chance(25)) {
        const auto [members, inner] = each(scope);
        const Text ordered = chance(25) ? fill("$K first " + members + " by (tame($N))", inner) : members;
        return "(list " + ordered + (chance(60) ? fill(" report ($N))", inner) : ")");
    }
    return fill(
        any_of({"[$N, $N]", "[3, 1, 2, 1]", "sorted($L)", "reversed($L)", "shuffled($L)", "distinct($L)",
                "joined($L, $L)", "histogram($L, 0, 4, 3)", "(if ($B) then $L else $L)", "short($L)"}),
        scope);
}

std::string Generator::list_of_ants(const Scope& scope) {
    if (may_ask(scope) && chance(50)) return "(list " + set(scope, Who::ant) + ")";
    const Text name = scope.self != Who::none ? any_of({"pals", "pals", "crew"}) : "crew";
    const Text form = any_of(
        {"{0}", "{0}", "{0}", "shuffled({0})", "distinct({0})", "reversed({0})", "joined({0}, [boss])"});
    return fmt::format(fmt::runtime(form), name);
}

std::string Generator::number_of_values(const Scope& scope) {
    if (scope.depth < 3 && chance(25)) {
        const auto [members, inner] = each(scope);
        const Text word = any_of({"count", "sum", "sum", "mean", "min", "median", "stdev"});
        return fmt::format("({} {}{})", word, members, word == "count" ? "" : fill(" report ($N)", inner));
    }
    if (scope.depth < 3 && chance(15)) {
        const Text name = fmt::format("e{}", names_++);
        Scope inner = scope;
        inner.numbers.insert(inner.numbers.end(), 8, name);
        const Text pick =
            any_of({"one-of {}", "min-one-of {} report (tame($N))", "max-one-of {} report (tame($N))",
                    "one-of {} weighted (1 + abs(tame($N)))"});
        const Text members = "each " + name + " in " + any_of({"1..kinds", "counts", "[-30, 0, 30]"});
        return fill("(" + fmt::format(fmt::runtime(pick), members) + ")", inner);
    }
    if (scope.depth < 3 && chance(20)) {
        return fill(any_of({"asin($N)", "acos($N)", "atan($N)", "tanh($N)", "log10($N)", "radians($N)",
                            "degrees($N)", "random-exponential(abs(tame($N)))",
                            "random-poisson(abs(tame($N)) * 9)", "random-gamma(abs(tame($N)) + 0.1, 2)",
                            "random-binomial(round(abs(tame($N))) * 30, 0.3)"}),
                    scope);
    }
    const Text name = stored_list(scope);
    std::vector<Text> forms = {"counts[$P]",
                               "pull[1, $P]",
                               "length(" + name + ")",
                               "length(crew)",
                               fmt::format("(if (length({0}) > 0) then {1}({0}) else 1)", name,
                                           any_of({"first", "last", "one-of ", "min", "max"})),
                               fmt::format("(if (length({0}) > 1) then {0}[1] else 1)", name)};
    if (scope.self != Who::none)
        forms.insert(forms.end(), {"ways[$P]", "ways[$P]", "(if (friend) then friend.ways[$P] else 1)",
                                   "index-of(pals, boss)", "index-of(moods, state)", "pulls[1].y"});
    if (scope.depth < 3)
        forms.insert(forms.end(), {"length($L)", "(sum $L)",
                                   "(" + any_of({"mean", "min", "max", "median", "stdev"}) + " $L)",
                                   "index-of($L, $N)", any_of({"gini($L)", "quantile($L, 0.3)"}),
                                   "search($L, $N)", chance(15) ? "(one-of $L)" : "length($A)"});
    return fill(any_of(forms), scope);
}

std::string Generator::boolean_of_values(const Scope& scope) {
    if (may_ask(scope) && chance(30)) {
        if (chance(60)) return aggregate(scope, "all", "$B");
        return "(boss in " + set(scope, Who::ant) + ")";
    }
    if (scope.depth < 3 && chance(25)) {
        const auto [members, inner] = each(scope);
        return chance(50) ? "(any " + members + ")" : "(all " + members + fill(" report ($B))", inner);
    }
    std::vector<Text> forms = {"$N in $L", "$L = $L", "$L != $L", "boss in $A"};
    if (scope.self != Who::none)
        forms.insert(forms.end(), {"flags[1, $P]", "flags[0, $P]", "state in moods", "pals = crew"});
    return "(" + fill(any_of(forms), scope) + ")";
}

std::string Generator::vector_of_values(const Scope& scope) {
    if (scope.self == Who::none) return fill("(sum [$V, vec(1, 2)])", scope);
    return any_of({"(sum trail)", "(mean pulls)", "pulls[tick % 2]", "(one-of pulls)",
                   "(if (length(trail) > 0) then last(trail) else pulls[0])"});
}

}  // namespace shoal::test
