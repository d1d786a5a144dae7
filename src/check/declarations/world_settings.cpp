#include "check/declarations/world_settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/text.hpp"

namespace shoal::check {
namespace {

const std::string& choice_of(const syntax::Setting& setting, const std::vector<std::string>& choices) {
    const Expr& value = setting.values.front();
    if (setting.values.size() == 1 && value.kind == Expr::Kind::name && has(choices, value.text))
        return value.text;
    const std::string hint =
        value.kind == Expr::Kind::string ? "write it without quotes" : suggest_or_list(value.text, choices);
    throw Problem{value.where, fmt::format("this is not a choice for `{}`", setting.key.text), hint};
}

void declare_extent(const syntax::Model& model, ir::World& world) {
    const syntax::Setting* size = find_world_setting(model, "size");
    if (size != nullptr) {
        world.has_patches = false;
        if (size->is_range || size->values.size() < 2 || size->values.size() > 3)
            throw Problem{size->key.where, "a world's size is two or three numbers",
                          "write `size: 800, 600`"};
        world.topology.dimensions = static_cast<int>(size->values.size());
        for (int a = 0; a < world.topology.dimensions; ++a) world.where[a] = size->values[a].where;
    }
    for (int a = 0; a < 2; ++a) {
        const syntax::Setting* range = find_world_setting(model, a == 0 ? "x" : "y");
        if (range == nullptr) continue;
        const auto& [key, where] = range->key;
        if (size != nullptr) {
            throw Problem{where, "a world has either `x:` and `y:`, which give it patches, or `size:`",
                          "keep one kind"};
        }
        if (!range->is_range)
            throw Problem{where, "this needs both ends", fmt::format("write `{}: -25..25`", key)};
        world.where[a] = where;
        if (world.where[0].line == 0) world.where[0] = where;
    }
}

void declare_edges(const syntax::Setting& setting, ir::World& world) {
    using enum Edge;
    static const std::map<std::string, std::array<Edge, 3>> rules = {
        {"box", {clamp, clamp, clamp}},       {"torus", {wrap, wrap, wrap}},
        {"wrap-x", {wrap, clamp, clamp}},     {"wrap-y", {clamp, wrap, clamp}},
        {"bounce", {bounce, bounce, bounce}}, {"open", {open, open, open}}};
    const std::string& rule = choice_of(setting, {"box", "torus", "wrap-x", "wrap-y", "bounce", "open"});
    if (rule == "open" && world.has_patches) {
        throw Problem{setting.values[0].where, "a world of patches cannot be `open`",
                      "give the world a `size:` instead of `x:` and `y:`"};
    }
    for (int a = 0; a < 3; ++a) world.topology.axes[a].edge = rules.at(rule)[a];
}

void declare_setting(const syntax::Model& model, const syntax::Setting& setting, ir::World& world) {
    const auto& [key, where] = setting.key;
    const std::vector<std::string> keys = {"x",     "y", "size", "topology", "distance", "search-radius",
                                           "angles"};
    if (!has(keys, key)) {
        throw Problem{
            where, fmt::format("`{}` is not a setting of the world", key),
            key == "z" ? "a 3D world is written `size: 100, 100, 100`" : suggest_or_list(key, keys)};
    }
    if (find_world_setting(model, key) != &setting)
        throw Problem{where, fmt::format("`{}` is set twice", key), "remove one"};

    if (key == "topology") declare_edges(setting, world);
    if (key == "angles") world.compass = choice_of(setting, {"math", "compass"}) == "compass";
    if (key == "search-radius" && setting.values.size() > 1)
        throw Problem{where, "the search radius is one number"};
    if (key == "distance") {
        const std::string& metric = choice_of(
            setting, {"euclidean", "manhattan", "taxicab", "chebyshev", "conway", "euclidean_squared"});
        world.topology.metric = metric_named(metric).value_or(Metric::euclidean);
    }
}

void replace_topology(const Topology& given, ir::World& world) {
    const Axis& depth = given.axes[2];
    const bool is_3d = world.topology.dimensions == 3 || std::isfinite(depth.lo) || std::isfinite(depth.hi);
    world.topology = given;
    world.topology.dimensions = is_3d ? 3 : 2;
    world.has_patches = false;
    world.bounds_given = true;
}

}  // namespace

void declare_world(const syntax::Model& model, const std::optional<Topology>& given, ir::Program& program,
                   Diagnostics& diagnostics) {
    ir::World& world = program.world;
    for (Axis& axis : world.topology.axes) axis.edge = Edge::clamp;
    diagnostics.attempt([&] { declare_extent(model, world); });
    for (const syntax::Setting& setting : model.world)
        diagnostics.attempt([&] { declare_setting(model, setting, world); });
    if (given) replace_topology(*given, world);
    if (program.dimensions() == 2) world.topology.axes[2] = {};
    program.declarations.dimensions = program.dimensions();
}

const syntax::Setting* find_world_setting(const syntax::Model& model, std::string_view key) {
    const auto is_it = [&](const syntax::Setting& setting) { return setting.key.text == key; };
    const auto found = std::ranges::find_if(model.world, is_it);
    return found == model.world.end() ? nullptr : &*found;
}

}  // namespace shoal::check
