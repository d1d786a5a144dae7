#include "generator/generator.hpp"

namespace shoal::test {

std::string Generator::line(const Scope& scope, std::string_view pattern) {
    return Text(static_cast<std::size_t>(2 * scope.blocks), ' ') + fill(pattern, scope) + '\n';
}

std::string Generator::under(const Scope& scope, std::string_view head) {
    const Text first = line(scope, head);
    return first + block(scope, 2);
}

std::string Generator::block(Scope scope, std::size_t most) {
    ++scope.blocks;
    Text text;
    for (std::size_t left = 1 + below(most); left > 0; --left) text += statement(scope);
    return text;
}

std::string Generator::statement(Scope& scope) {
    Options options;
    add_variable_changes(options, scope);
    if (has_lists_ && chance(50)) {
        scope.blocks < 5 && chance(50) ? add_variables(options, scope) : add_list_changes(options, scope);
        if (!options.empty()) return any_made(options);
    }
    if (has_links_ && scope.blocks < 6 && chance(30)) add_link_changes(options, scope);
    if (has_terrain_ && chance(25)) add_terrain_changes(options, scope);
    if (!options.empty() && scope.variables.empty() && scope.outer_variables.empty())
        return any_made(options);
    add_changes(options, scope);
    if (scope.blocks < 5 && chance(60)) add_control(options, scope);
    if (scope.blocks < 5 && scope.timing != Timing::staged && chance(50)) add_lives(options, scope);
    return any_made(options);
}

std::string Generator::agent_block(const Scope& scope) {
    if (has_links_ && scope.self == Who::none && chance(20)) {
        const Text members =
            any_of({"ties", "debts", "visits", "marks", "links", "ties where lit", "3 random links"});
        return link_block(scope, members, /*has_other_end=*/false, /*is_new=*/false);
    }
    Scope inner = scope;
    inner.enter(someone());
    inner.queries += scope.self != Who::none ? 1 : 0;
    Scope head = scope;
    head.timing = Timing::in_turn;
    if (has_terrain_ && inner.self == Who::patch && chance(50)) {
        inner.is_zone = true;
        const Text zones = any_of({"districts", "districts where lit",
                                   scope.self != Who::none ? "zone-at(districts)" : "2 random districts"});
        return line(scope, zones + ":") + block(inner, 3);
    }
    const bool is_one = has_lists_ && chance(scope.self == Who::none ? 8 : 40);
    const Text members = is_one       ? reference(head, inner.self)
                         : chance(50) ? set(head, inner.self)
                                      : source(head, inner.self);
    return line(scope, members + ":") + block(inner, scope.self == Who::none ? 4 : 2);
}

void Generator::add_control(Options& options, Scope& scope) {
    const Text name = fmt::format("v{}", names_++);
    options.emplace_back([this, &scope, name] {
        const Text text = line(scope, "let " + name + " = $N");
        scope.numbers.push_back(name);
        return text;
    });
    const auto named_set = [this, &scope, name] {
        const Who who = someone();
        const Text text = line(scope, "let " + name + " = " + set(scope, who));
        scope.sets.emplace_back(name, who);
        queries_left_ += 2;
        const Text first_use = statement(scope);
        return text + first_use + statement(scope);
    };
    if (may_ask(scope)) options.insert(options.end(), 3, named_set);
    options.emplace_back([this, &scope, name] {
        const Who who = someone();
        Text text = line(scope, "let " + name + " = " + reference(scope, who));
        text += line(scope, "where " + name + ":");
        Scope inner = scope;
        ++inner.blocks;
        inner.numbers.insert(inner.numbers.end(), 4, name + ".level");
        std::vector<Text> uses = {"let seen = " + name + ".lit"};
        if (scope.timing != Timing::staged)
            uses.insert(uses.end(), {name + ".level += tame($N)",
                                     who == Who::patch ? name + ".level -= 1" : name + ".x += 2.5"});
        if (scope.timing != Timing::staged && scope.is_pet())
            uses.insert(uses.end(),
                        {"move-to(" + name + ")", "face(" + name + ", 50)", "move-towards(" + name + ", 1)"});
        text += statement(inner);
        if (scope.timing == Timing::in_turn && who != Who::patch) uses.push_back("kill(" + name + ")");
        scope.references.emplace_back(name, who);
        return text + line(inner, any_of(uses));
    });
    options.emplace_back([this, &scope] {
        Text first = under(scope, "where $B:");
        if (chance(20)) first += under(scope, "otherwise where $B:");
        return chance(50) ? first : first + under(scope, "otherwise:");
    });
    options.emplace_back([this, &scope] {
        Scope arms = scope;
        ++arms.blocks;
        Text text = line(scope, scope.self != Who::none ? "match state, $B:" : "match mood, $B:");
        text += under(arms, "calm | tired, true:");
        return text + under(arms, any_of({"otherwise:", "_, _:"}));
    });
    options.emplace_back([this, &scope, name] {
        Scope counted = scope;
        counted.in_loop = true;
        if (chance(30)) return under(counted, "while random(3) = 0:");
        if (chance(50)) return under(counted, "repeat $K % 3:");
        counted.numbers.push_back(name);
        const Text head = line(scope, "repeat " + name + " in -1..random(2):");
        return head + block(counted, 2);
    });
    if (scope.timing == Timing::in_turn && may_ask(scope))
        options.emplace_back([this, &scope] { return agent_block(scope); });
}

void Generator::add_changes(Options& options, const Scope& scope) {
    const auto add = [&](const std::vector<Text>& patterns) {
        options.emplace_back([this, &scope, patterns] { return line(scope, any_of(patterns)); });
    };
    const bool in_turn = scope.timing == Timing::in_turn;
    if (scope.timing != Timing::staged && (scope.self == Who::none || chance(30))) {
        add({"total += tame($N)", in_turn ? "total := tame($N)" : "total -= 0.1"});
    }
    if (scope.self == Who::none) {
        options.emplace_back([this, &scope] { return line(scope, "boss := " + reference(scope, Who::ant)); });
        if (has_patches_ && scope.blocks == 1) add({"diffuse(level, 0.3)"});
        return;
    }
    add({"level := tame($N)", "level += tame($N)", chance(15) ? "level := $N" : "level -= tame($N)"});
    add({"level := tame($N)"});
    add({"lit := $B", "state := $E"});
    if (may_ask(scope) && chance(40))
        options.emplace_back(
            [this, &scope] { return line(scope, "friend := " + reference(scope, Who::ant)); });
    if (!scope.is_pet()) return;
    add({"velocity := tamed($V)", "velocity.y += tame($N)", "x := tame($N)", "position += tamed($V)",
         "heading := tame($N) * 40", "hidden := $B"});
    add({"heading := $H", "heading += $H", "velocity := direction"});
    if (scope.timing == Timing::staged) return;
    add({"move(tamed($V))", "forward(tame($N))", "turn(tame($N) * 9)", "scatter 3", "set-random-position",
         "turn-away(vec(1, 1), 20)", scope.in_routine ? "turn(1)" : "wander($N)",
         has_patches_ ? "follow-patch-gradient(level, 0, 5)" : "move(velocity)"});
    if (has_patches_ && chance(40))
        add({"patch.level += tame($N)", in_turn ? "patch.lit := $B" : "patch.level += 1"});
    if (scope.mine != Who::none && in_turn) add({"mine.level += 1"});
}

void Generator::add_lives(Options& options, const Scope& scope) {
    const auto birth = [&](const Text& form) {
        options.emplace_back([this, &scope, form] {
            Scope inner = scope;
            const Text guard = line(scope, "where count pets < 90 and random(3) = 0:");
            ++inner.blocks;
            const Who who = chance(70) ? Who::ant : Who::bee;
            const Text head = fmt::format(fmt::runtime(form), who == Who::ant ? "ants" : "bees");
            if (chance(30)) return guard + line(inner, head);
            inner.enter(who);
            if (scope.timing == Timing::together) inner.outer_variables.clear();
            inner.is_unborn = scope.timing == Timing::together;
            inner.in_routine |= inner.is_unborn;
            return guard + under(inner, head + ":");
        });
    };
    if (scope.in_routine && !scope.is_unborn) return;
    if (scope.timing == Timing::in_turn) birth("create {} 3");
    if (scope.self != Who::none && has_patches_) birth("sprout({})");
    if (!scope.is_pet()) return;
    birth("hatch({})");
    options.emplace_back([this, &scope] { return line(scope, "where $B and random(3) = 0: die"); });
}

std::string Generator::world() {
    has_patches_ = chance(55);
    is_3d_ = !has_patches_ && chance(40);
    is_large_ = chance(12);
    has_lists_ = chance(65);
    is_lattice_ = has_patches_ && chance(30);
    has_links_ = chance(45);
    has_terrain_ = !is_3d_ && chance(35);
    const Text metric = chance(30) ? any_of({"manhattan", "chebyshev", "euclidean_squared"}) : "euclidean";
    has_cells_ = !is_3d_ && metric.starts_with("euclidean") && chance(35);
    Text text = "world:\n";
    if (has_patches_) {
        text += "  x: " + (is_large_ ? "-30..44" : any_of({"0..0", "0..1", "-3..4", "-3..4", "1..36"}));
        text += "\n  y: " + any_of({"0..1", "-2..3", "-2..3", "0..4", "1..9"});
    } else {
        text += "  size: " + (is_large_ ? "90, 30" : any_of({"9, 7", "12.5, 3", "1, 20", "1e6, 1e6"}));
        text += is_3d_ ? ", 6" : "";
    }
    text += "\n  topology: " +
            any_of({"box", "torus", "torus", "wrap-x", "wrap-y", "bounce", has_patches_ ? "torus" : "open"});
    text += "\n  distance: " + metric;
    if (chance(20)) text += "\n  angles: compass";
    return text + "\n  search-radius: sight\n";
}

std::string Generator::declarations() {
    const auto fields = [this](const Text& indent) {
        return (has_lists_ ? list_fields(indent) : "") +
               fmt::format(
                   "{0}level: number = gain\n{0}lit: boolean\n{0}state: calm | busy | tired\n{0}friend: "
                   "ants\n",
                   indent);
    };
    Text text =
        "params:\n  gain: number = 0.7\n  sight: number = 2.5\n  switch: boolean = true\n  mood: calm | busy "
        "| tired = busy\n  kinds: number = 3\n"
        "memory:\n  total: number\n  boss: ants\n";
    if (has_lists_)
        text +=
            "  record: list of number\n  crew: list of ants\n  counts: number[kinds]\n  pull: number[2, "
            "kinds] = 2\n";
    text +=
        "defs:\n  tame(n: number): number: if (abs(n) < 40) then n else 1\n"
        "  tamed(v: vector): vector: if (dot(v, v) < 400) then v else vec(1, 0)\n";
    text += "  is-rich: boolean: level > 2\n";
    if (has_lists_) text += list_defs();
    queries_left_ = static_cast<int>(below(2));
    text +=
        fill("  score(n: number): number: n + $N\n", {.self = Who::none, .in_routine = true, .queries = 1});
    if (has_patches_) text += "patches:\n  walk: number\n" + fields("  ");
    if (has_terrain_) text += terrain_declarations() + (has_patches_ ? fields("    ") : "");
    if (has_links_) text += link_declarations();
    const Text of_a_pet = "    velocity: vector\n    hops: number\n" + fields("    ");
    text += "pets:\n  ants:\n" + of_a_pet + "  bees:\n" + of_a_pet;
    text += chance(30) ? "    search-radius: number = 7\n" : "";
    // Actions are called from every kind of step, so this one does only what all of them allow.
    const Scope action{.self = Who::pet,
                       .timing = Timing::staged,
                       .is_unborn = true,
                       .in_routine = true,
                       .queries = 1,
                       .blocks = 2,
                       .numbers = {"n"}};
    return text + "  actions:\n    wander(n: number):\n" + block(action, 1);
}

std::string Generator::step() {
    queries_left_ = 1 + static_cast<int>(below(3));
    const auto timing = static_cast<Timing>(below(5) / 2);
    Text text = timing == Timing::in_turn    ? "step:\n"
                : timing == Timing::together ? "step together:\n"
                                             : "step staged:\n";
    Scope scope{.blocks = 1};
    if (timing == Timing::in_turn && chance(40)) text += statement(scope);
    if (timing != Timing::staged && chance(20)) {
        const Who who = someone();
        text += line(scope, "let chosen = " + set(scope, who));
        scope.sets.emplace_back("chosen", who);
    }
    const bool has_variable = has_lists_ && timing != Timing::staged && chance(25);
    if (has_variable) text += variable(scope, "sum-so-far");
    scope.timing = timing;
    text += agent_block(scope);
    if (has_variable) text += "  total := tame(sum-so-far)\n";
    if (has_patches_ && timing == Timing::staged && chance(30)) {
        return text +
               "step staged:\n  patches:\n    lit := (count neighbors8 where lit) - (count neighbors4 where "
               "busy) in [2, gain]\n";
    }
    return timing == Timing::staged && chance(40) ? text + agent_block(scope) : text;
}

// Counts in turn have ways of their own while each pet is at the centre of a patch, and other ways after
// that.
std::string Generator::lattice_step() {
    const Scope scope{.self = Who::ant, .blocks = 2};
    const auto count = [&] {
        return any_of({"in-square $R", "in-radius $R", "in-square 2 around (position + vec(1, 0))", "here",
                       "here"}) +
               any_of({"", " where lit", " where (level > mine.level)", " where (offset.x < offset.y)",
                       " where (state = mine.state)", " where (lit = mine.lit and level > gain)"});
    };
    Text text = "step:\n";
    if (chance(40))
        text += line({.self = Who::patch, .blocks = 1},
                     "patches: lit := (count patches in-radius $R where lit) % 2 = 0");
    if (chance(20))
        text +=
            line({.self = Who::patch, .blocks = 1}, "patches: level := level / 2 + count ants " + count());
    text += "  ants:\n" + line(scope, "level := count " + any_of({"ants ", "other ants "}) + count());
    text += line(scope, any_of({"lit := level > 1", "lit := any ants " + count(), "state := $E"}));
    text +=
        line(scope, any_of({"let spot = one-of patches where (not any ants here)",
                            "let spot = one-of patches in-radius $R where (not any ants here where lit)",
                            "let spot = max-one-of patches in-radius $R report (level - count ants here)"}));
    text += line(scope, chance(85) ? "where spot: move-to(spot)" : "where random(20) = 0: forward(0.5)");
    if (chance(30)) text += line(scope, "where count ants < 90 and random(4) = 0: hatch(ants)");
    return chance(30) ? text + line(scope, "where random(5) = 0: die") : text;
}

// Several sums share one search. Some of their terms overflow, and must count only for those who see them.
std::string Generator::flock_step() {
    const Scope scope{.self = Who::ant, .timing = Timing::together, .blocks = 2};
    const auto sum = [&](const std::vector<Text>& terms) {
        return "sum near" + any_of({"", "", " where lit", " where (level < mine.level)"}) + " report (" +
               any_of(terms) + ")";
    };
    Text near = any_of({"ants", "ants", "bees"}) + any_of({" in-radius $R", " in-square $R"});
    if (has_cells_ && chance(60)) near = "voronoi (ants where lit)";
    Text text = "step together:\n  ants:\n" + line(scope, "let near = " + near);
    text += line(scope, "let pull = " + sum({"offset", "-offset", "velocity", "offset / distance"}));
    text += line(scope, "let weight = " + sum({"level", "level * 1e308", "(level - 2) * 1e308", "x * y"}));
    return text + line(scope, "level := tame(weight) + tame(pull.x - pull.y)");
}

// Single events, between which the dead lie and the indexes are kept.
std::string Generator::event_step() {
    queries_left_ = 3;
    Scope scope{.blocks = 1};
    Text text = "step:\n";
    if (chance(40)) {
        text += line(scope, "let chosen = ants" + any_of({"", " where lit"}));
        scope.sets.emplace_back("chosen", Who::ant);
    }
    if (chance(75)) {
        text += line(scope, any_of({"repeat 5:", "repeat 150:", "while random(60) > 0:"}));
        ++scope.blocks;
    }
    for (std::size_t left = 1 + below(3); left > 0; --left) {
        Scope member = scope;
        member.enter(Who::ant);
        ++member.blocks;
        const Text weighted =
            any_of({"1 random ants weighted (abs(tame(level))):",
                    "2 random ants where lit weighted (1 + x * x):", "1 random ants weighted (level):"});
        const Text members = has_lists_ && chance(40)
                                 ? weighted
                                 : any_of({"1 random ants:", "1 random ants where lit:", "3 random ants:",
                                           "ants where (id = tick + 2):", "ants where (random(40) = 0):",
                                           "2 nearest ants in-radius 9 around (1, 1):"});
        text += line(scope, members) + statement(member);
        text += line(member, any_of({"where count ants < 90: hatch(ants)", "where count ants > 3: die",
                                     "forward(1)", "lit := not lit", "total += count ants where lit",
                                     "level := sum ants in-radius 2 report (0.1 * x)"}));
        if (chance(30)) text += line(scope, "where count ants > 3: kill(one-of ants)");
    }
    return text;
}

std::string Generator::setup() {
    Text text = "setup:\n  create ants " +
                (is_large_ ? "600" : any_of({"0", "1", "3", "5", "8", "9", "31", "33", "70"}));
    const Text bees = "\n  create bees " + any_of({"0", "1", "4", "7", "20"});
    queries_left_ = 0;
    text += chance(30) ? bees + ":\n" + block({.self = Who::bee, .in_routine = true, .blocks = 1}, 3)
                       : bees + "\n";
    text += "  ants:\n    ";
    if (is_lattice_) {
        text +=
            "let spot = one-of patches where (not any ants here)\n    where spot: move-to(spot)\n    "
            "otherwise: die";
    } else {
        text += any_of({"scatter 9 from 2, 2", "scatter 9 from 2, 2", "set-random-position"});
    }
    text += "\n    lit := random(2) = 0\n    level := random-float(5)\n    velocity := vec(level - 2, 1)\n";
    if (chance(50)) text += fill("    heading := if (lit) then $H else $H\n", {});
    if (chance(30)) text += "  pets:\n    where random(30) > 0: friend := one-of ants\n";
    if (has_lists_)
        text += "  crew := list 4 random ants\n  boss := one-of ants\n  pets: pals := list 3 random ants\n";
    if (chance(10)) text += "  bees: friend := one-of ants where (level = mine.level)\n";
    if (has_patches_) text += "  patches:\n    lit := random(3) = 0\n    level := random(4)\n";
    if (has_patches_ && has_terrain_)
        text += "    wall := random(5) = 0\n  measure-walk(walk, 2 random patches)\n";
    return has_links_ ? text + link_setup() : text;
}

std::string Generator::buttons() {
    queries_left_ = 2;
    Scope scope{.blocks = 2};
    const Text first = statement(scope);
    return "buttons:\n  idle:\n    total := 0\n  poke:\n" + first + agent_block(scope);
}

std::string Generator::plots_and_labels() {
    const Scope ant{.self = Who::ant, .blocks = 2};
    Scope member;
    member.enter(Who::ant);
    member.queries = 1;
    queries_left_ = 2;
    Text text = fill("plots:\n  spread: bars(list ants report ($N), -2, 6, 4)\n", member);
    text += fill("  cloud: dots(list ants where lit report (x), list ants where lit report ($N))\n", member);
    queries_left_ = 2;
    text += "view:\n  ants:\n" +
            line(ant, any_of({"label: $N", "label: $E", R"(label: if ($B) then $N else "no")"}));
    return text + line(ant, any_of({"line-to: friend", "line-to: nearest bees",
                                    "line-to: if ($B) then $V else nobody"}));
}

std::string Generator::model() {
    Text text = world();
    text += declarations();
    text += setup();
    if (is_lattice_) text += lattice_step();
    if (chance(15)) text += flock_step();
    if (chance(25)) text += event_step();
    if (has_links_ && chance(35)) text += rewiring_step();
    for (std::size_t steps = 1 + below(2); steps > 0; --steps) text += step();
    queries_left_ = 1;
    if (chance(40)) {
        text += fill("monitors:\n  watched: number = $N\n", {});
        if (has_lists_) text += "  tallies: number[kinds] = counts\n";
        queries_left_ = 1;
        if (chance(50))
            text += fill("  derived: number = $N\n", {.numbers = std::vector<Text>(4, "watched")});
    }
    if (chance(10)) text += fill("stop when ($N > 3 and tick > 1)\n", {});
    if (chance(10)) {
        text += "brush:\n  sprout(bees):\n    level := pointer.x + random(9)\n";
        if (has_links_) text += "  " + network_command() + '\n';
    }
    if (chance(25)) text += buttons();
    if (chance(25)) text += plots_and_labels();
    return text;
}

}  // namespace shoal::test
