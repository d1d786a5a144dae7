#include "io/globals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"

namespace shoal::io {
namespace {

using Kind = Json::Kind;

std::string choice(const JsonFile& file, const Json& value, const std::vector<std::string>& choices) {
    std::string name = lowercase(trim(value.text));
    if (value.kind == Kind::string && std::ranges::count(choices, name) > 0) return name;
    file.refuse(value.offset, fmt::format("this is not a choice for `{}`", value.key),
                suggest_or_list(name, choices));
}

std::optional<double> search_radius(const JsonFile& file, const Json& holder) {
    const Json* radius = holder.find("search_radius");
    if (radius == nullptr) return std::nullopt;
    if (radius->kind != Kind::number || radius->number < 0)
        file.refuse(radius->offset, "`search_radius` must be a number, 0 or more");
    return radius->number;
}

class TopologyReader {
public:
    TopologyReader(const JsonFile& file, const Json& keys) : file_(file), keys_(keys) {}

    Globals read() {
        for (int a = 0; a < 3; ++a) read_axis(a);
        read_preset();
        join_poles();
        topology().search_radius = search_radius(file_, keys_);
        if (const Json* name = keys_.find("distance_function")) {
            const std::string metric =
                choice(file_, *name,
                       {"euclidean", "euclidean_squared", "manhattan", "taxicab", "chebyshev", "conway"});
            topology().metric = metric_named(metric).value_or(Metric::euclidean);
            globals_.names_its_metric = true;
        }
        if (const Json* moves = keys_.find("move_wrapped_agents")) {
            if (moves->kind != Kind::boolean)
                file_.refuse(moves->offset, "`move_wrapped_agents` must be true or false");
            topology().confines = moves->number != 0;
        }
        warn_of_unknown_keys();
        return globals_;
    }

private:
    Topology& topology() { return globals_.topology; }

    [[nodiscard]] double bound(const Json& end, const std::string& key) const {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        if (end.kind == Kind::number) return end.number;
        if (lowercase(end.text) == "infinity") return infinity;
        if (lowercase(end.text) == "-infinity") return -infinity;
        file_.refuse(end.offset,
                     fmt::format(R"(an end of `{}` must be a number, "Infinity" or "-Infinity")", key));
    }

    void read_axis(int a) {
        Axis& axis = topology().axes[a];
        if (const Json* ends = keys_.find(fmt::format("{}_bounds", "xyz"[a]))) {
            if (ends->kind != Kind::array || ends->items.size() != 2)
                file_.refuse(ends->offset, fmt::format("`{}` needs two ends", ends->key), "write [0, 20]");
            axis = {bound(ends->items[0], ends->key), bound(ends->items[1], ends->key)};
            if (axis.lo >= axis.hi)
                file_.refuse(ends->offset, fmt::format("`{}` must end above where it starts", ends->key));
        }
        axis.edge = Edge::reflect;
        modes_[a] = keys_.find(fmt::format("wrap_{}_mode", "xyz"[a]));
        if (modes_[a] == nullptr) return;
        const std::string mode =
            choice(file_, *modes_[a], {"continuous", "reflection", "offset_reflection", "none", "no_wrap"});
        if (mode == "continuous") axis.edge = Edge::wrap;
        if (mode == "offset_reflection") axis.edge = Edge::offset_reflect;
        if (mode.starts_with("no")) axis.edge = Edge::open;
    }

    void read_preset() {
        const Json* given = keys_.find("wrapping_preset");
        if (given == nullptr) return;
        const std::string preset = choice(file_, *given, {"torus", "spherical", "continuous", "reflection"});
        auto& [x, y, z] = topology().axes;
        x.edge = y.edge = preset == "reflection" ? Edge::reflect : Edge::wrap;
        if (preset == "spherical") y.edge = Edge::offset_reflect;
        if (preset == "continuous" || preset == "reflection") z.edge = x.edge;
    }

    void join_poles() {
        auto& axes = topology().axes;
        const auto has_poles = [&](int a) { return axes[a].edge == Edge::offset_reflect; };
        if (has_poles(0))
            file_.refuse(modes_[0]->offset, "`wrap_x_mode` cannot be `offset_reflection`",
                         "it shifts the axis before it, so use it on y or z");
        if (has_poles(1) && has_poles(2))
            file_.refuse(modes_[2]->offset, "`wrap_z_mode` cannot be `offset_reflection` when y is too",
                         "keep one");
        for (int a = 1; a < 3; ++a) {
            if (has_poles(a)) axes[a - 1].edge = Edge::wrap;
        }
        for (int a = 0; a < 3; ++a) {
            if (std::isinf(axes[a].length())) axes[a].edge = Edge::open;
            if (has_poles(a) && axes[a - 1].edge == Edge::open) axes[a].edge = Edge::reflect;
        }
    }

    void warn_of_unknown_keys() {
        const std::vector<std::string> known = {
            "x_bounds",    "y_bounds",        "z_bounds",      "wrap_x_mode",       "wrap_y_mode",
            "wrap_z_mode", "wrapping_preset", "search_radius", "distance_function", "move_wrapped_agents"};
        for (const Json& member : keys_.items) {
            if (std::ranges::count(known, member.key) > 0) continue;
            globals_.warnings.push_back(fmt::format("{}: warning: the topology has no key {}; {}",
                                                    file_.place(member.key_offset), json_string(member.key),
                                                    suggest_or_list(member.key, known)));
        }
    }

    const JsonFile& file_;
    const Json& keys_;
    std::array<const Json*, 3> modes_{};
    Globals globals_{.topology = {.dimensions = 3}};
};

Vec position(const JsonFile& file, const Json& given) {
    if (given.kind != Kind::array || given.items.size() > 3)
        file.refuse(given.offset, "`position` must be a list of up to three numbers", "write [1, 2]");
    Vec point{};
    for (std::size_t a = 0; a < given.items.size(); ++a) {
        if (given.items[a].kind != Kind::number)
            file.refuse(given.items[a].offset, "each part of `position` must be a finite number");
        point[a] = given.items[a].number;
    }
    return point;
}

// A key that differs from a wanted one only in case or style would otherwise be passed over in silence.
void refuse_near_misses(const JsonFile& file, const Json& object, const std::vector<std::string>& wanted) {
    const auto bare = [](const std::string& key) {
        std::string text = lowercase(key);
        std::erase_if(text, [](char c) { return c == '_' || c == '-' || c == ' '; });
        return text;
    };
    for (const std::string& key : wanted) {
        if (object.find(key) != nullptr) continue;
        for (const Json& member : object.items) {
            if (member.key == key || bare(member.key) != bare(key)) continue;
            file.refuse(member.key_offset, fmt::format("HASH would not read the key `{}`", member.key),
                        fmt::format("write `{}`", key));
        }
    }
}

}  // namespace

Globals read_globals(const JsonFile& file) {
    const Json& root = file.root();
    if (root.kind != Kind::object)
        file.refuse(root.offset, "the globals must be an object",
                    R"(write {"topology": {"search_radius": 1}})");
    refuse_near_misses(file, root, {"topology"});
    const Json* topology = root.find("topology");
    if (topology == nullptr) {
        return {
            {.dimensions = 3},
            false,
            {file.place(root.offset) + ": warning: there is no `topology` key, so the world is unbounded"}};
    }
    if (topology->kind != Kind::object) file.refuse(topology->offset, "`topology` must be an object");
    return TopologyReader(file, *topology).read();
}

std::vector<HashAgent> read_agents(const JsonFile& file) {
    const Json& root = file.root();
    if (root.kind != Kind::array)
        file.refuse(root.offset, "the agents must be a list",
                    R"(write [{"agent_id": "a", "position": [0, 0]}])");
    std::vector<HashAgent> agents;
    std::set<std::string> ids;
    for (const Json& given : root.items) {
        if (given.kind != Kind::object) file.refuse(given.offset, "each agent must be an object");
        refuse_near_misses(file, given, {"agent_id", "position", "search_radius"});
        HashAgent& agent = agents.emplace_back(HashAgent{.search_radius = search_radius(file, given)});
        if (const Json* place = given.find("position")) agent.position = position(file, *place);
        const Json* id = given.find("agent_id");
        if (id == nullptr) continue;
        if ((id->kind != Kind::string && id->kind != Kind::number) || id->text.empty())
            file.refuse(id->offset, "`agent_id` must be text or a number");
        const bool is_digits = id->text.find_first_not_of("0123456789") == std::string::npos;
        agent.id = id->kind == Kind::string || is_digits ? id->text : number_text(id->number);
        if (!ids.insert(agent.id).second)
            file.refuse(id->offset, fmt::format("two agents have the `agent_id` {}", json_string(agent.id)));
    }
    for (std::size_t n = 0; n < agents.size(); ++n) {
        if (!agents[n].id.empty()) continue;
        agents[n].id = std::to_string(n);
        while (!ids.insert(agents[n].id).second) agents[n].id += '_';
    }
    return agents;
}

}  // namespace shoal::io
