// Walls of both kinds, walks, zones and Voronoi sets.
#include "generator/generator.hpp"

namespace shoal::test {

std::string Generator::terrain_declarations() {
    if (has_patches_) return "zones:\n  zone districts size " + any_of({"1", "2", "kinds", "10"}) + ":\n";
    Text text = "walls:\n  circle(vec(2, 2), " + any_of({"sight", "1", "4"}) + ")\n";
    return chance(60) ? text + "  line(vec(0, 0), vec(5, 1), vec(gain, 8))\n" : text;
}

std::string Generator::number_of_terrain(const Scope& scope) {
    const bool has_agent = scope.self != Who::none;
    if (!has_patches_) return has_agent ? any_of({"offset-to-wall.x", "length(offset-to-wall)"}) : "gain";
    std::vector<Text> forms = {
        "sample(level, tamed($V))", "(count districts where lit)",
        "(sum districts in-radius 3 around (1, 1) report (level + zx))",
        "(if (zone-at(districts, 4, -1)) then zone-at(districts, 4, -1).level else 1)"};
    if (has_agent) {
        forms.insert(forms.end(), {"zone-at(districts).level", "zone-at(districts).y", "tame(patch.walk)",
                                   "(if (patch.wall) then 1 else 0)", "(nearest districts).zx",
                                   "(sum 1 random districts report (size + px))"});
    }
    return fill(any_of(forms), scope);
}

std::string Generator::voronoi_set(const Scope& scope, Who who) {
    const Text breed = who == Who::ant ? "ants" : who == Who::bee ? "bees" : "pets";
    if (chance(45)) return "voronoi " + breed;
    if (chance(60))
        return "voronoi (" + breed +
               any_of({" where lit)", " where (level > 2))", " where (state = mine.state))"});
    const Text sites = source(scope, who);
    return "voronoi (" + sites + filters(scope, who) + ")";
}

void Generator::add_terrain_changes(Options& options, const Scope& scope) {
    const auto add = [&](const std::vector<Text>& patterns) {
        options.emplace_back([this, &scope, patterns] { return line(scope, any_of(patterns)); });
    };
    const bool may_act = scope.is_pet() && scope.timing != Timing::staged;
    if (may_act) add({"forward(tame($N))", "move(tamed($V) * 3)", "move-towards(tamed($V), 2)"});
    if (!has_patches_) return;
    if (scope.self == Who::none && scope.blocks == 1)
        add({"diffuse4(level, 0.6)", "measure-walk(walk, patches where lit)"});
    if (scope.self == Who::patch && !scope.is_zone) add({"wall := $B"});
    if (scope.self != Who::none && scope.timing != Timing::staged)
        add({"zone-at(districts).level += tame($N)"});
    if (may_act)
        add({"uphill(level)", "downhill(walk)",
             scope.timing == Timing::in_turn ? "patch.wall := $B" : "forward(1)"});
}

}  // namespace shoal::test
