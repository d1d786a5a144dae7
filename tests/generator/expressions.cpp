#include <cmath>
#include <numbers>

#include "generator/generator.hpp"

namespace shoal::test {

std::string Generator::fill(std::string_view pattern, const Scope& scope) {
    Scope inner = scope;
    ++inner.depth;
    Text text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] != '$') {
            text += pattern[i];
            continue;
        }
        switch (pattern[++i]) {
            case 'N': text += number(inner); break;
            case 'B': text += boolean(inner); break;
            case 'V': text += vector(inner); break;
            case 'E': text += enumeration(inner); break;
            case 'L': text += list(inner); break;
            case 'A': text += list_of_ants(inner); break;
            case 'P': text += place(inner); break;
            case 'H': text += near_a_multiple_of(45); break;
            case 'T':
                text += near_a_multiple_of(chance(50) ? std::numbers::pi / 4 : std::numbers::ln2 / 2);
                break;
            case 'K': text += any_of({"0", "1", "2", "3", "7", "(1 + random(3))"}); break;
            default: {
                const bool varies = scope.self != Who::none && chance(20);
                text += varies ? "(abs(level) % 4)"
                               : any_of({"0", "1", "1.5", "2", "sight", "sight", is_large_ ? "3" : "40"});
            }
        }
    }
    return text;
}

// Maths libraries reduce an argument by such multiples, so their forms are likeliest to differ a few ulps
// away.
std::string Generator::near_a_multiple_of(double unit) {
    const double ulps = static_cast<double>(below(9)) - 4;
    const double multiple = unit * (static_cast<double>(below(13)) - 4);
    const double ulp =
        std::nextafter(std::max(std::abs(multiple), 0.5), INFINITY) - std::max(std::abs(multiple), 0.5);
    return fmt::format("({})", multiple + ulps * ulp);
}

Generator::Who Generator::someone() {
    if (has_patches_ && chance(35)) return Who::patch;
    return chance(20) ? Who::pet : chance(65) ? Who::ant : Who::bee;
}

Generator::Scope Generator::candidate(Scope scope, Who who) {
    scope.has_origin = scope.self != Who::none;
    scope.mine = std::exchange(scope.self, who);
    scope.is_unborn = scope.is_zone = false;
    scope.depth = std::max(scope.depth, 2);
    ++scope.queries;
    return scope;
}

bool Generator::may_ask(const Scope& scope) const {
    return queries_left_ > 0 && scope.queries < (is_large_ && scope.self != Who::none ? 1 : 2);
}

// The forms that are put together from what all askers share, which the rest would seldom happen on.
std::string Generator::shared_query() {
    --queries_left_;
    const Text members =
        any_of({"", "other ", "other "}) + any_of({"ants", "ants", "pets"}) +
        any_of({"", "", " where lit", " where (level > 2)", " where (state = mine.state)",
                " where (lit and state = mine.state)", " where (busy and level < mine.level)"});
    const Text report = " report (" + any_of({"level", "x", "floor(y / 4)", "sqrt(level)", "distance"}) + ")";
    const Text word = any_of({"count", "count 3 random", "sum", "mean", "min", "max", "median", "one-of",
                              "min-one-of", "nearest"});
    if (has_lists_ && chance(25))
        return fmt::format("(sum {} random {} weighted (abs(tame(level))) report (x))", 1 + below(2),
                           members);
    if (word.starts_with("count")) return fmt::format("({} {})", word, members);
    const bool is_pick = word == "one-of" || word == "nearest";
    if (!is_pick && word != "min-one-of") return fmt::format("({} {}{})", word, members, report);
    return fmt::format("(if ({0} {1}{2}) then ({0} {1}{2}).x else 1)", word, members, is_pick ? "" : report);
}

std::string Generator::number(const Scope& scope) {
    if (has_lists_ && scope.depth < 4 && chance(20)) return number_of_values(scope);
    if (has_links_ && chance(12)) return number_of_links(scope);
    if (has_terrain_ && scope.depth < 4 && chance(8)) return number_of_terrain(scope);
    if (scope.self != Who::none && may_ask(scope) && chance(8)) return shared_query();
    if (may_ask(scope) && chance(40)) {
        const Text word = any_of(
            {"count", "count", "sum", "sum", "mean", "min", "max", "median", "stdev", "measure", "pick"});
        if (word == "count") return aggregate(scope, word, "");
        if (word == "pick") {
            const Text picked = reference(scope, someone());
            return fmt::format(
                "(if ({0}) then {0}.level else 1)",
                picked.find("one-of") == Text::npos && picked.find("random") == Text::npos ? picked : "boss");
        }
        if (word != "measure") return aggregate(scope, word, "$N");
        const Text crowd = set(scope, chance(80) ? Who::ant : Who::pet);
        const Text form =
            any_of({"polarization({})", "milling({})", "cluster-count({}, 2)", "average-heading({})",
                    scope.self != Who::none ? "average-heading-towards({})" : "centroid({}).y"});
        return fmt::format(fmt::runtime(form), crowd);
    }
    std::vector<Text> forms = {
        "0", "1", "2", "0.3", "(-1.5)", "gain", "total", "tick", "random(4)", "random-float(3)", "max-x"};
    forms.insert(forms.end(), scope.numbers.begin(), scope.numbers.end());
    if (scope.self != Who::none)
        forms.insert(forms.end(), {"level", "level", "level", "level", "position.y"});
    if (scope.is_pet())
        forms.insert(forms.end(),
                     {"x", "heading", scope.is_unborn ? "y" : "id", has_patches_ ? "patch.level" : "y"});
    if (scope.self == Who::patch) forms.insert(forms.end(), {"px", "py"});
    if (scope.mine != Who::none) forms.insert(forms.end(), {"mine.level", "mine.level"});
    if (scope.has_origin) forms.insert(forms.end(), {"distance", "distance", "offset.x", "offset.y"});
    if (scope.self != Who::none && !scope.in_routine && chance(10)) forms = {"score(gain)"};
    if (scope.depth < 3 && chance(55)) {
        forms = {"($N + $N)", "($N + $N)", "($N - $N)", "($N * $N)", "($N / $N)", "($N % $N)", "min($N, $N)",
                 "max($N, $N)", "(if ($B) then $N else $N)", "length($V)", "dot($V, $V)", "($V).x",
                 "round($N)", "mod($N, 3)", "(-$N)",
                 any_of({"sin($N)", "cos($N * 1e9)", "tan($N)", "exp($N)", "log($N)", "sqrt($N)",
                         "pow($N, $N)", "atan2($N, $N)"}),
                 // The `$B` keeps the argument on the lanes, where a constant would be worked out once.
                 any_of({"sin", "cos", "cos", "tan", "exp", "exp"}) + "(if ($B) then $T else $T)",
                 any_of({"ceil($N)", "sign($N)", "heading-of($V)", "random-normal($N, 1)",
                         "angle-between($V, $V)", "subtract-headings($N, $N)"})};
    }
    return fill(any_of(forms), scope);
}

std::string Generator::boolean(const Scope& scope) {
    if (has_lists_ && scope.depth < 3 && chance(12)) return boolean_of_values(scope);
    if (may_ask(scope) && chance(20)) return aggregate(scope, "any", "");
    std::vector<Text> forms = {"$N < $N", "$N >= $N",     "$N != $N",      "random(2) = 0",
                               "switch",  "$N in [0, 1]", "boss != nobody"};
    if (scope.self != Who::none)
        forms.insert(forms.end(), {"lit", "lit", "not lit", "state = busy", "state = $E", "friend = boss"});
    if (scope.is_pet()) forms.emplace_back("can-move(2)");
    if (has_lists_ && scope.self != Who::none)
        forms.push_back("friend and friend." +
                        any_of({"is-rich", "distance-to(position) < 3", has_patches_ ? "patch.lit" : "lit"}));
    if (scope.depth < 3) forms.insert(forms.end(), {"$B and $B", "$B or $B", "not $B"});
    return "(" + fill(any_of(forms), scope) + ")";
}

std::string Generator::vector(const Scope& scope) {
    if (has_lists_ && scope.depth < 4 && chance(12)) return vector_of_values(scope);
    if (may_ask(scope) && chance(35)) {
        if (scope.self == Who::none || chance(60)) return aggregate(scope, any_of({"sum", "mean"}), "$V");
        const Text crowd = set(scope, chance(80) ? Who::ant : Who::pet);
        return fmt::format(
            fmt::runtime(any_of({"school({}, 1.5, 1.5, 1, 1)", "flee({})", "forage({})", "centroid({})"})),
            crowd);
    }
    std::vector<Text> forms = {"vec(1, -2)", is_3d_ ? "vec($N, 1, $N)" : "vec($N, $N)", "random-direction"};
    if (scope.is_pet())
        forms.insert(forms.end(),
                     {"velocity", "velocity", "direction", "position", "offset-to(vec(30, -7))"});
    if (scope.has_origin) forms.insert(forms.end(), {"offset", "offset", "offset"});
    if (scope.depth < 3)
        forms.insert(forms.end(), {"($V + $V)", "($V * $N)", "unit($V)",
                                   any_of({"limit($V, 2)", "rotate-towards($V, $V, 30)", "rotate($V, $N)"})});
    return fill(any_of(forms), scope);
}

std::string Generator::enumeration(const Scope& scope) {
    if (scope.depth < 3 && chance(30)) return fill("(if ($B) then $E else $E)", scope);
    return any_of({"calm", "busy", "tired", "mood", scope.self != Who::none ? "state" : "calm",
                   scope.mine != Who::none ? "mine.state" : "busy"});
}

std::string Generator::reference(const Scope& scope, Who who) {
    for (const auto& [name, kind] : scope.references) {
        if (kind == who && chance(50)) return name;
    }
    if (who == Who::ant && chance(25)) return scope.self != Who::none ? any_of({"friend", "boss"}) : "boss";
    if (who == Who::ant && has_patches_ && chance(10)) return fill("pet-at(ants, $N, 1)", scope);
    if (who == Who::patch && chance(35)) {
        const Text near = scope.is_pet() ? any_of({"patch-ahead($N)", "patch-left-and-ahead(45, 1)"})
                                         : "neighbor-at(top-left)";
        return fill(scope.self != Who::none && chance(70) ? near : "patch-at($N, $N)", scope);
    }
    if (has_lists_ && chance(20)) {
        const Text members = source(scope, who);
        --queries_left_;
        const Text tests = filters(scope, who);
        return "(one-of " + members + tests + fill(" weighted (abs(tame($N))))", candidate(scope, who));
    }
    const Text word = any_of(
        {"one-of", "one-of", "min-one-of", "max-one-of", scope.self != Who::none ? "nearest" : "one-of"});
    const Text members = set(scope, who);
    const bool reports = word.starts_with('m');
    return fmt::format("({} {}{})", word, members,
                       reports ? fill(" report ($N)", candidate(scope, who)) : "");
}

std::string Generator::aggregate(const Scope& scope, const Text& word, std::string_view pattern) {
    const Who who = !scope.sets.empty() && chance(70) ? scope.sets.back().second : someone();
    const Text members = set(scope, who);
    const Text report = pattern.empty() ? "" : " report (" + fill(pattern, candidate(scope, who)) + ")";
    return fmt::format("({} {}{})", word, members, report);
}

std::string Generator::source(const Scope& scope, Who who) {
    for (const auto& [name, kind] : scope.sets) {
        if (kind == who && chance(75)) return name;
    }
    const bool has_agent = scope.self != Who::none;
    if (scope.is_zone && who == Who::patch && chance(70)) return "patches-in";
    if (has_links_ && scope.is_pet() && (who == Who::ant || who == Who::pet) && chance(45))
        return linked_pets(scope, who);
    if (has_cells_ && has_agent && who != Who::patch && chance(40)) return voronoi_set(scope, who);
    if (who == Who::patch) {
        return has_agent && chance(60)
                   ? any_of({"neighbors8", "neighbors8", "neighbors4", "neighbors-at(left, right, top)"})
                   : "patches";
    }
    if (who == Who::pet) return has_agent && chance(40) ? "neighbors" : "pets";
    if (who == Who::ant && has_lists_ && chance(20)) return has_agent ? any_of({"pals", "crew"}) : "crew";
    return who == Who::ant ? "ants" : "bees";
}

std::string Generator::filters(const Scope& scope, Who who) {
    const bool has_agent = scope.self != Who::none;
    Text text;
    if (chance(has_agent ? 55 : 15)) {
        text += fill(any_of({" in-radius $R", " in-radius $R", " in-square $R"}), scope);
        if (!has_agent || chance(15))
            text += any_of({" around (2, 3)", " around (-40, 1.5)",
                            has_agent ? " around (position + vec(1, 0))" : " around vec(0, 0)"});
    }
    if (has_agent && has_patches_ && chance(12)) text += " here";
    if (scope.is_zone && who != Who::patch && chance(40)) text += " on patches-in";
    if (has_lists_ && has_patches_ && who != Who::patch && chance(15)) {
        const Text ahead = scope.is_pet() ? "patch-ahead(1)" : "neighbors4";
        text += " on " + (has_agent ? any_of({"neighbors8", "(neighbors8 where lit)", ahead})
                                    : any_of({"patch-at(1, 1)", "(patches where lit)"}));
    }
    if (scope.is_pet() && chance(10)) text += any_of({" in-cone 90", " in-cone 270"});
    if (has_agent && chance(12)) {
        const Text by_id =
            scope.is_pet() && !scope.is_unborn && who != Who::patch ? "id = mine.id + 1" : "lit = mine.lit";
        text += " where (" +
                any_of({"state = mine.state", "mine.level = level", "friend = mine.friend", by_id}) + ")";
    }
    // Which candidates such a filter is tested on decides whether the run fails.
    if (chance(6)) text += any_of({" where (friend.lit)", " where (friend != nobody and friend.level > 4)"});
    if (chance(45))
        text += chance(40) ? any_of({" where lit", " where not lit", " where busy"})
                           : fill(" where $B", candidate(scope, who));
    return text;
}

std::string Generator::ordered_set(const Scope& scope, Who who) {
    const Text members = source(scope, who);
    const Text tests = filters(scope, who);
    const bool is_weighted = chance(35);
    const Text few = fill(is_weighted ? "$K random " : any_of({"", "$K first "}), scope);
    const Text order =
        is_weighted ? " weighted (abs(tame($N)))" : any_of({" by (tame($N))", " by (floor(tame(level)))"});
    return few + members + tests + fill(order, candidate(scope, who));
}

std::string Generator::set(const Scope& scope, Who who) {
    --queries_left_;
    if (has_lists_ && chance(15)) return ordered_set(scope, who);
    const bool has_agent = scope.self != Who::none;
    Text text;
    if (chance(20)) text = fill(has_agent && chance(60) ? "$K nearest " : "$K random ", scope);
    if (has_agent && chance(12)) text += "other ";
    text += source(scope, who);
    return text + filters(scope, who);
}

}  // namespace shoal::test
