// The `world:` section.
#include "check/checker.hpp"

namespace shoal::check {
namespace {

const std::map<std::string, std::array<Edge, 3>>& edge_rules() {
    using enum Edge;
    static const std::map<std::string, std::array<Edge, 3>> rules = {
        {"box", {clamp, clamp, clamp}},       {"torus", {wrap, wrap, wrap}},
        {"wrap-x", {wrap, clamp, clamp}},     {"wrap-y", {clamp, wrap, clamp}},
        {"bounce", {bounce, bounce, bounce}}, {"open", {open, open, open}}};
    return rules;
}

const std::string& choice(const syntax::Setting& setting, const std::vector<std::string>& choices) {
    const Expr& value = setting.values.front();
    if (setting.values.size() == 1 && value.kind == Expr::Kind::name && has(choices, value.text))
        return value.text;
    const std::string hint =
        value.kind == Expr::Kind::string ? "write it without quotes" : suggest_or_list(value.text, choices);
    throw Problem{value.where, fmt::format("this is not a choice for `{}`", setting.key.text), hint};
}

}  // namespace

const syntax::Setting* Checker::world_setting(std::string_view key) const {
    const auto found =
        std::ranges::find_if(model_.world, [&](const auto& setting) { return setting.key.text == key; });
    return found == model_.world.end() ? nullptr : &*found;
}

void Checker::declare_world() {
    ir::World& world = program_.world;
    for (Axis& axis : world.topology.axes) axis.edge = Edge::clamp;
    attempt([&] { declare_shape(); });
    for (const syntax::Setting& setting : model_.world) {
        attempt([&] {
            const auto& [key, where] = setting.key;
            const std::vector<std::string> keys = {
                "x", "y", "size", "topology", "distance", "search-radius", "angles"};
            if (!has(keys, key)) {
                refuse(
                    where, fmt::format("`{}` is not a setting of the world", key),
                    key == "z" ? "a 3D world is written `size: 100, 100, 100`" : suggest_or_list(key, keys));
            }
            if (world_setting(key) != &setting)
                refuse(where, fmt::format("`{}` is set twice", key), "remove one");
            if (key == "topology") declare_edges(setting);
            if (key == "angles") world.compass = choice(setting, {"math", "compass"}) == "compass";
            if (key == "search-radius" && setting.values.size() > 1)
                refuse(where, "the search radius is one number");
            if (key != "distance") return;
            const std::string& metric = choice(
                setting, {"euclidean", "manhattan", "taxicab", "chebyshev", "conway", "euclidean_squared"});
            world.topology.metric = metric_named(metric).value_or(Metric::euclidean);
        });
    }
    if (given_topology_) {
        const Axis& depth = given_topology_->axes[2];
        const bool is_deep = program_.dimensions() == 3 || std::isfinite(depth.lo) || std::isfinite(depth.hi);
        world.topology = *given_topology_;
        world.topology.dimensions = is_deep ? 3 : 2;
        world.has_patches = false;
        world.bounds_given = true;
    }
    if (program_.dimensions() == 2) world.topology.axes[2] = {};
    program_.declarations.dimensions = program_.dimensions();
}

void Checker::declare_shape() {
    ir::World& world = program_.world;
    const syntax::Setting* size = world_setting("size");
    if (size != nullptr) {
        world.has_patches = false;
        if (size->is_range || size->values.size() < 2 || size->values.size() > 3) {
            refuse(size->key.where, "a world's size is two or three numbers", "write `size: 800, 600`");
        }
        world.topology.dimensions = static_cast<int>(size->values.size());
        for (int a = 0; a < program_.dimensions(); ++a) world.where[a] = size->values[a].where;
    }
    for (int a = 0; a < 2; ++a) {
        const syntax::Setting* range = world_setting(a == 0 ? "x" : "y");
        if (range == nullptr) continue;
        if (size != nullptr) {
            refuse(range->key.where, "a world has either `x:` and `y:`, which give it patches, or `size:`",
                   "keep one kind");
        }
        if (!range->is_range)
            refuse(range->key.where, "this needs both ends",
                   fmt::format("write `{}: -25..25`", range->key.text));
        world.where[a] = range->key.where;
        if (world.where[0].line == 0) world.where[0] = range->key.where;
    }
}

void Checker::declare_edges(const syntax::Setting& setting) {
    const std::string& rule = choice(setting, {"box", "torus", "wrap-x", "wrap-y", "bounce", "open"});
    if (rule == "open" && program_.world.has_patches) {
        refuse(setting.values[0].where, "a world of patches cannot be `open`",
               "give the world a `size:` instead of `x:` and `y:`");
    }
    for (int a = 0; a < 3; ++a) program_.world.topology.axes[a].edge = edge_rules().at(rule)[a];
}

Value Checker::of_params(const Expr& expr, const Type& type, std::string_view role) {
    const Restore place(b_.where);
    const Restore alone(context_, {.acting = context_.acting, .params_only = true});
    return typed(expr, type, role);
}

void Checker::lower_world() {
    constexpr std::array<double, 3> usual_reach = {25, 18, 0};
    const syntax::Setting* size = world_setting("size");
    for (int a = 0; a < program_.dimensions(); ++a) {
        attempt([&] {
            const auto bound = [&](const Expr& expr) {
                return of_params(expr, {Kind::number}, "a bound of the world").reg();
            };
            Regs ends = {b_.number(0 - usual_reach[a]), b_.number(usual_reach[a])};
            if (size != nullptr && a < std::ssize(size->values))
                ends = {b_.number(0), bound(size->values[a])};
            if (const syntax::Setting* range = world_setting(std::string(1, "xyz"[a]))) {
                ends = {bound(range->values[0]), bound(range->values[1])};
            }
            // On an unbounded axis, pets start in a stretch as long as the model's own world.
            if (const Axis& given = program_.world.topology.axes[a]; program_.world.bounds_given) {
                const Reg length = b_.subtract(ends[1], ends[0]);
                if (std::isfinite(given.lo))
                    ends = {b_.number(given.lo), b_.add(b_.number(given.lo), length)};
                if (std::isfinite(given.hi)) ends[1] = b_.number(given.hi);
                if (std::isfinite(given.hi) && std::isinf(given.lo)) ends[0] = b_.subtract(ends[1], length);
            }
            b_.add({.op = Op::output, .args = {ends[0]}, .output = ir::OutputId(a)});
            b_.add({.op = Op::output, .args = {ends[1]}, .output = ir::OutputId(3 + a)});
        });
    }
    if (const syntax::Setting* radius = world_setting("search-radius")) {
        of_params(radius->values[0], {Kind::number}, "the search radius");
    }
}

Reg Checker::search_radius(Location where) {
    const Agent& agent = current_agent(where, "`neighbors`");
    if (const Member* own = find_member(agent.table, "search-radius")) {
        return convert(read(agent, *own, where), {Kind::number}, where, "the search radius").reg();
    }
    if (given_topology_ && given_topology_->search_radius) return b_.number(*given_topology_->search_radius);
    if (const syntax::Setting* radius = world_setting("search-radius")) {
        return of_params(radius->values[0], {Kind::number}, "the search radius").reg();
    }
    refuse(where, "`neighbors` needs a search radius",
           "add `search-radius: 5` under `world:`; for the patches around, write `neighbors8`");
}

}  // namespace shoal::check
