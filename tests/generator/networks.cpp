// Links: `ties` and `debts` between ants, `visits` between bees and ants, and `marks` between any pets.
#include "generator/generator.hpp"

namespace shoal::test {

std::string Generator::link_declarations() {
    const Text fields = "    level: number = gain\n    lit: boolean\n    friend: ants\n" +
                        Text(has_lists_ ? "    notes: list of number = [1]\n" : "");
    Text text = "links:\n  link ties " + any_of({"", "", "undirected decay 3 "}) + "between ants:\n" + fields;
    text += "  link debts directed between ants:\n" + fields;
    text += "  link visits " + any_of({"", "directed "}) + "between bees and ants:\n" + fields;
    return text + "  link marks " + any_of({"", "directed ", "decay 1 ", "directed decay 0 "}) + ":\n" +
           fields;
}

std::string Generator::link_setup() {
    Text text;
    for (std::size_t left = below(5); left > 0; --left) text += "  " + network_command() + '\n';
    if (chance(40)) text += "  ants: create-link-with(ties, one-of ants where (id < 2))\n";
    if (chance(15))
        text += "  ants where (id < 4): ants: create-link-to(" + any_of({"debts", "marks"}) + ", mine)\n";
    return text;
}

std::string Generator::network_command() {
    const Text breed = any_of({"ties", "ties", "debts", "marks"});
    const Text members =
        breed == "marks" && chance(70) ? "pets" : any_of({"ants", "ants", "ants where (id % 3 > 0)"});
    const Text form = any_of({
        "where (count {1}) > 8 + count {0}: connect-randomly({0}, {1}, 3)",
        "where (count {1}) > 8 + count {0}: connect-randomly({0}, {1}, 0.7)",
        "where (count bees) > 3 and (count ants) > 3 and not any visits: connect-randomly(visits, pets, 1)",
        "connect-ring({0}, {1}, 2, 0.3)",
        "connect-preferentially({0}, {1}, 2)",
        "measure-hops(hops, {0}, ants where lit)",
        "diffuse(level, 0.4) over {0}",
        "diffuse(level, 0.1) over visits",
        "spring-layout({0}, {1})",
    });
    return fmt::format(fmt::runtime(form), breed, members);
}

std::string Generator::own_links(const Scope& scope) {
    const Text breed = any_of(
        {scope.self == Who::bee ? "(visits)" : "(ties)", "(ties)", "(debts)", "(visits)", "(marks)", ""});
    return any_of({"links-with", "links-with", "in-links", "out-links"}) + breed;
}

// Only some breeds of links lead from any asker to nobody but ants.
std::string Generator::linked_pets(const Scope& scope, Who who) {
    const Text word = any_of({"link-neighbors", "link-neighbors", "in-link-neighbors", "out-link-neighbors"});
    if (who == Who::pet) return word + any_of({"(marks)", ""});
    if (scope.self == Who::bee) return "link-neighbors(visits)";
    return word + any_of({"(ties)", "(ties)", "(debts)"});
}

std::string Generator::number_of_links(const Scope& scope) {
    const Text breed = any_of({"ties", "ties", "debts", "visits", "marks"});
    if (!scope.is_pet() || chance(25)) {
        if (!may_ask(scope)) return "(count " + any_of({breed, "links"}) + ")";
        --queries_left_;
        const Text form = any_of({
            "(count {0} where lit)",
            "(sum links report (level + id))",
            "(sum {0} report (link-length + end1.level))",
            "(sum 2 random {0} report (id))",
            "(sum {0} where (id = tick + 3) report (end2.id))",
            "(sum {0} where (lit = (total > 1)) report (level))",
            "(count ants where ((count links-with({0})) > 1))",
            "(sum 1 random ants weighted (count links-with({0})) report (id))",
            "component-count(ants where lit, {0})",
            "largest-component(pets, {0})",
            "tame(clustering(ants, {0}))",
        });
        return fmt::format(fmt::runtime(form), breed);
    }
    const Text form = any_of({
        "(count {0})",
        "(count {0})",
        "(count {0} where (level > mine.level))",
        "(sum {0} report (other-end.level * 0.1 + level))",
        "(sum {0} where lit report (link-length + id))",
        "(sum 1 random {0} report (other-end.id))",
        "(sum 2 first {0} report (id))",
        "(if (link-with({1}, friend)) then link-with({1}, friend).level else 2)",
        "(if (friend in link-neighbors({1})) then 1 else 0)",
        "tame(clustering(link-neighbors({1}), {1}))",
        "tame(hops)",
    });
    return fmt::format(fmt::runtime(form), own_links(scope), breed);
}

// A link has no position, so its expressions are those of the top level, and some of its own.
std::string Generator::link_block(const Scope& scope, const Text& head, bool has_other_end, bool is_new) {
    Scope inner{.timing = scope.timing, .in_routine = true, .queries = 2, .blocks = scope.blocks + 1};
    inner.numbers = {"level", "level", "link-length", "end1.level", "end2.x"};
    if (has_other_end) inner.numbers.insert(inner.numbers.end(), 2, "other-end.level");

    std::vector<Text> lines = {"level := tame($N)", "lit := $B", "friend := boss"};
    if (scope.timing != Timing::staged) {
        lines.insert(lines.end(), {"end1.level += tame($N)", "end2.position += tamed($V)", "total += 0.1",
                                   "where $B and random(2) = 0: die-link", "where random(4) = 0: die"});
        if (has_lists_)
            lines.insert(lines.end(),
                         {"where length(notes) < 9: append(notes, tame($N))", "end1.ways[0] += 1"});
        if (has_other_end && is_new) lines.emplace_back("mine.level += 1");
    }
    if (scope.timing == Timing::in_turn) {
        lines.insert(lines.end(), {"where random(9) = 0: kill(end2)", "end2.lit := end1.lit",
                                   "end1: create-link-with(marks, one-of ants)"});
    }
    Text text = line(scope, head + ":");
    for (std::size_t left = 1 + below(3); left > 0; --left) text += line(inner, any_of(lines));
    return text;
}

std::string Generator::make_link(const Scope& scope) {
    Text breed = scope.self == Who::ant ? any_of({"ties", "ties", "debts", "marks"}) : "marks";
    if (scope.self == Who::bee && chance(70)) breed = "visits";
    const Text target = reference(scope, breed == "marks" && chance(60) ? Who::pet : Who::ant);
    const Text command = fmt::format("create-link-{}({}, {})", any_of({"with", "to"}), breed, target);
    return chance(50) ? line(scope, command)
                      : link_block(scope, command, /*has_other_end=*/true, /*is_new=*/true);
}

void Generator::add_link_changes(Options& options, const Scope& scope) {
    if (scope.self == Who::none && scope.blocks == 1)
        options.emplace_back([this, &scope] { return line(scope, network_command()); });
    if (!scope.is_pet() || scope.is_unborn || scope.timing == Timing::staged) return;
    options.insert(options.end(), 3, [this, &scope] { return make_link(scope); });
    options.emplace_back([this, &scope] {
        const Text name = fmt::format("v{}", names_++);
        return line(scope, "let " + name + " = one-of " + own_links(scope)) +
               line(scope, "where " + name + ": kill(" + name + ")");
    });
    if (scope.timing != Timing::in_turn) return;
    options.emplace_back([this, &scope] {
        const Text members =
            any_of({"", "", "1 random ", "2 random "}) + own_links(scope) + any_of({"", " where lit"});
        return link_block(scope, members, /*has_other_end=*/true, /*is_new=*/false);
    });
}

// Links come and go one at a time, while counts and weights that depend on them are kept.
std::string Generator::rewiring_step() {
    const Text breed = any_of({"ties", "ties", "debts", "marks"});
    Text text = "step:\n  repeat " + any_of({"7", "60"}) + ":\n";
    for (std::size_t left = 2 + below(3); left > 0; --left) {
        const Text form = any_of({
            "1 random {0}: die-link",
            "1 random ants: create-link-with({0}, one-of ants weighted (1 + count links-with({0})))",
            "1 random ants: create-link-with({0}, one-of ants where (id < 3))",
            "ants where (id = 0): 1 random links-with({0}): die",
            "ants where (id = 1): level := sum link-neighbors({0}) report (0.1 * id)",
            "1 random ants: level := count ants where (any out-links({0}))",
            "1 random ants: where any link-neighbors({0}): lit := (one-of link-neighbors({0})).lit",
            "1 random ants: where (count ants) > 9 and random(8) = 0: die",
            "where (count ants) < 90: create ants 1: create-link-with({0}, one-of ants)",
            "total += 0.1 * count {0} where lit",
        });
        text += "    " + fmt::format(fmt::runtime(form), breed) + '\n';
    }
    return text;
}

}  // namespace shoal::test
