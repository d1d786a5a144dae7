// Statements that change lists, arrays and variables, or leave a block early.
#include "generator/generator.hpp"

namespace shoal::test {

// Each keeps its list short, since it may be in a loop.
std::string Generator::list_command(const Scope& scope, const Text& name, const Text& item) {
    const Text form =
        any_of({"where length({0}) < 9: append({0}, {1})", "where length({0}) < 9: append({0}, {1})",
                "where length({0}) < 9: insert-at({0}, random(length({0}) + 1), {1})",
                "where length({0}) < 9: insert-at({0}, 0, {1})", "where length({0}) > 1: remove-first({0})",
                "where length({0}) > 0: remove-last({0})",
                "where length({0}) > 0: remove-at({0}, random(length({0})))",
                "where length({0}) > 0: {0}[length({0}) - 1] := {1}"});
    return line(scope, fmt::format(fmt::runtime(chance(3) ? "remove-first({0})" : form), name, item));
}

void Generator::add_list_changes(Options& options, const Scope& scope) {
    const auto add = [&](const std::vector<Text>& patterns) {
        options.emplace_back([this, &scope, patterns] { return line(scope, any_of(patterns)); });
    };
    const auto add_command = [&](const Text& name, const Text& item) {
        options.emplace_back([this, &scope, name, item] { return list_command(scope, name, item); });
    };
    const bool in_turn = scope.timing == Timing::in_turn;
    for (const Text& name : scope.list_variables) {
        add({name + " := short($L)"});
        add_command(name, "$N");
    }
    if (scope.timing != Timing::staged) add({"counts[$P] += tame($N)", "pull[0, $P] -= 0.1"});
    if (in_turn && (scope.self == Who::none || chance(30))) {
        add({"record := short($L)", "crew := few($A)", "counts[$P] := tame($N)",
             "counts := shuffled(counts)"});
        chance(50) ? add_command("record", "tame($N)") : add_command("crew", "boss");
    }
    if (scope.self == Who::none) return;
    add({"notes := short($L)", "notes := reversed(notes)", "notes := [tame($N)]", "notes := []",
         "notes := ways", "pals := few($A)", "pals := crew", "ways := sorted(ways)", "ways := counts",
         "ways := tame($N)"});
    add({"ways[$P] := tame($N)", "ways[$P] += tame($N)", "flags[1, $P] := $B", "pulls[0] := tamed($V)",
         "pulls[1].x += 1", "where friend: ways := friend.ways", "where friend: notes := friend.notes"});
    if (scope.timing == Timing::staged) return;
    add_command("notes", "tame($N)");
    const std::vector<std::pair<Text, Text>> others = {
        {"pals", "friend"}, {"trail", "tamed($V)"}, {"moods", "$E"}};
    const auto& [name, item] = others[below(others.size())];
    add_command(name, item);
    add({"where friend: friend.ways[$P] += tame($N)", "where boss: boss.pulls[0] += tamed($V)"});
    if (in_turn) add({"where friend and length(friend.notes) < 9: append(friend.notes, tame($N))"});
}

void Generator::add_variable_changes(Options& options, const Scope& scope) {
    for (const Text& name : scope.variables) {
        options.emplace_back(
            [this, &scope, name] { return line(scope, name + any_of({" := $N", " += $N", " -= 1"})); });
    }
    for (const Text& name : scope.outer_variables) {
        const Text change = scope.timing == Timing::in_turn && chance(40) ? " := tame($N)" : " += tame($N)";
        options.insert(options.end(), 2, [this, &scope, name, change] { return line(scope, name + change); });
    }
}

void Generator::add_variables(Options& options, Scope& scope) {
    const Text name = fmt::format("v{}", names_++);
    options.emplace_back([this, &scope, name] { return variable(scope, name) + statement(scope); });
    options.emplace_back([this, &scope, name] {
        const bool changes = chance(50);
        const Text text =
            line(scope, changes ? "var " + name + ": list of number = short($L)" : "let " + name + " = $L");
        scope.lists.push_back(name);
        if (changes) scope.list_variables.push_back(name);
        return text + statement(scope);
    });
    options.emplace_back([this, &scope, name] {
        Scope inner = scope;
        inner.in_loop = true;
        inner.numbers.push_back(name);
        const Text head =
            line(scope, "repeat " + name + " in " + (chance(50) ? "short($L):" : stored_list(scope) + ":"));
        return head + block(inner, 2);
    });
    if (scope.in_loop)
        options.insert(options.end(), 3, [this, &scope] { return line(scope, "where $B: break"); });
    if (scope.self != Who::none)
        options.emplace_back([this, &scope] { return line(scope, "where $B: return"); });
    if (chance(60))
        options.emplace_back([this, &scope] { return line(scope, "show(\"seen\", $N, $L, $E, boss)"); });
}

std::string Generator::variable(Scope& scope, const Text& name) {
    const Text text = line(scope, "var " + name + " = tame($N)");
    scope.variables.push_back(name);
    scope.numbers.insert(scope.numbers.end(), 3, name);
    return text;
}

// Inside an agent's block, the variables from outside it are like memory, and no loop can be left.
void Generator::Scope::enter(Who who) {
    mine = std::exchange(self, who);
    in_loop = is_zone = false;
    outer_variables.insert(outer_variables.end(), variables.begin(), variables.end());
    variables.clear();
    if (timing != Timing::in_turn) list_variables.clear();
}

std::string Generator::list_defs() {
    return "  short(values: list of number): list of number:\n"
           "    list 6 first each v in values report (tame(v))\n"
           "  few(all-of-them: list of ants): list of ants:\n"
           "    var kept = all-of-them\n"
           "    while length(kept) > 5: remove-last(kept)\n"
           "    kept\n"
           "  search(values: list of number, wanted: number): number:\n"
           "    var passed = 0\n"
           "    repeat v in values:\n"
           "      where v > wanted: return passed\n"
           "      otherwise where v = wanted: break\n"
           "      match mood:\n"
           "        calm: passed -= 1\n"
           "        otherwise: passed += v\n"
           "    -passed\n";
}

}  // namespace shoal::test
