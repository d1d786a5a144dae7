// From the columns that the view section fills to a Scene.
#include <cmath>
#include <numbers>

#include "base/appearance.hpp"
#include "base/mix.hpp"
#include "sim/state.hpp"

namespace shoal {
namespace {

using world::World;

constexpr std::size_t sprites_per_task = 16384;
constexpr float all_round = 360;

template <class Visit>
void for_each_coordinate(const World& world, int axis, Visit visit) {
    for (const ir::TableId table : world.program.breeds) {
        const double* values = world.store.column<double>(world.program[table].position.plus(axis));
        std::for_each_n(values, world.store.size(table), visit);
    }
}

// A mean and a mean deviation move smoothly, and do not mind a few strays.
std::pair<double, double> crowd_along(const World& world, int axis, std::size_t population) {
    const double share = 1 / static_cast<double>(population);
    double mean = 0;
    double deviation = 0;
    for_each_coordinate(world, axis, [&](double value) { mean += value * share; });
    for_each_coordinate(world, axis, [&](double value) { deviation += std::abs(value - mean) * share; });
    const double reach = 2.6 * deviation + 1;
    return {mean - reach, mean + reach};
}

void find_bounds(World& world, Scene& scene) {
    const double margin = world.program.world.has_patches ? 0.5 : 0;
    scene.dimensions = world.topology.dimensions;
    scene.world = scene.focus = {};
    scene.wraps = {};
    scene.is_open = false;
    for (int a = 0; a < scene.dimensions; ++a) {
        const Edge edge = world.topology.axes[a].edge;
        scene.focus.low[a] = scene.world.low[a] = ir::number_of(world.input(ir::Input::min.plus(a))) - margin;
        scene.focus.high[a] = scene.world.high[a] =
            ir::number_of(world.input(ir::Input::max.plus(a))) + margin;
        scene.wraps[a] = edge == Edge::wrap;
        scene.is_open |= edge == Edge::open;
        if (edge == Edge::open && scene.population > 0) {
            std::tie(scene.focus.low[a], scene.focus.high[a]) = crowd_along(world, a, scene.population);
        }
    }
}

void add_label(const World& world, ir::FieldId columns, std::size_t slot, std::size_t owner,
               std::vector<Label>& labels) {
    const double number = world.store.column<double>(columns)[slot];
    const auto word = static_cast<std::int32_t>(world.store.column<double>(columns.plus(1))[slot]);
    if (word >= 0 || !std::isnan(number)) labels.push_back({number, word, static_cast<std::uint32_t>(owner)});
}

void add_patches(const World& world, Scene& scene) {
    scene.patches = {};
    scene.patch_colors.clear();
    scene.patch_labels.clear();
    if (!world.program.world.has_patches) return;

    const auto columns = static_cast<std::uint64_t>(world.lattice.columns());
    const auto rows = static_cast<std::uint64_t>(world.lattice.rows());
    const double* colors = world.store.column<double>(world.program.tables[ir::patch_table].color);
    const auto shown_of = [](std::size_t lines) { return std::min(lines, Scene::most_patches_along); };
    scene.patches = {shown_of(columns), shown_of(rows)};
    const auto [across, up] = scene.patches;
    scene.patch_colors.resize(across * up);
    const std::uint32_t background = scene.background.value_or(usual_background);
    for (std::size_t row = 0; row < up; ++row) {
        const double* from = colors + row * rows / up * columns;
        for (std::size_t column = 0; column < across; ++column) {
            const double color = from[across == columns ? column : column * columns / across];
            scene.patch_colors[row * across + column] =
                color == ir::background_color ? background : static_cast<std::uint32_t>(color);
        }
    }

    const ir::FieldId label = world.program.tables[ir::patch_table].label;
    if (!label.exists() || across * up != columns * rows || across * up > Scene::most_labels) return;
    for (std::size_t patch = 0; patch < across * up; ++patch)
        add_label(world, label, patch, patch, scene.patch_labels);
}

std::array<std::int8_t, 3> direction_of(const World& world, const ir::Table& breed, std::uint32_t slot) {
    Vec way{};
    for (int a = 0; breed.velocity.exists() && a < world.topology.dimensions; ++a) {
        way[a] = world.store.column<double>(breed.velocity.plus(a))[slot];
    }
    const auto longest = [&] { return space::rank_of(way, Metric::chebyshev); };
    if (!std::isnormal(longest())) {
        const double heading = world.store.column<double>(breed.heading)[slot];
        const auto angle = static_cast<float>(heading * std::numbers::pi / 180);
        way = {std::cos(angle), std::sin(angle), 0};
        if (world.program.world.compass) std::swap(way[0], way[1]);
    }
    const double scale = 1 / longest();
    const auto part = [&](int a) { return static_cast<std::int8_t>(way[a] * scale * 127.5); };
    return {part(0), part(1), part(2)};
}

void add_sprites(World& world, ir::TableId breed, Scene& scene) {
    const world::Store& store = world.store;
    const ir::Table& table = world.program[breed];
    const auto* ids = store.column<std::int64_t>(table.id);
    const auto* hidden = store.column<std::uint8_t>(table.hidden);
    const auto* sizes = store.column<double>(table.size);
    const auto every =
        static_cast<std::int64_t>((scene.population + Scene::most_sprites - 1) / Scene::most_sprites);
    std::vector<std::uint32_t> seen;
    for (std::uint32_t slot = 0; slot < store.size(breed); ++slot) {
        if (hidden[slot] == 0 && sizes[slot] > 0 && (every == 1 || ids[slot] % every == 0))
            seen.push_back(slot);
    }

    const auto sprite_of = [&](std::uint32_t slot) {
        const auto value = [&](ir::FieldId field) { return store.column<double>(field)[slot]; };
        const Vec position = store.position(breed, slot);
        const auto along = [&](int a) { return static_cast<float>(position[a] - scene.focus.low[a]); };
        return Sprite{.position = {along(0), along(1), along(2)},
                      .size = static_cast<float>(sizes[slot]),
                      .ring = !table.ring.exists() ? 0 : static_cast<float>(value(table.ring)),
                      .id = static_cast<std::uint32_t>(ids[slot]),
                      .color = static_cast<std::uint32_t>(value(table.color)),
                      .direction = direction_of(world, table, slot),
                      .shape = static_cast<Shape>(value(table.shape))};
    };
    const std::size_t first = scene.sprites.size();
    scene.sprites.resize(first + seen.size());
    world.threads.for_ranges(seen.size(), sprites_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) scene.sprites[first + n] = sprite_of(seen[n]);
    });

    if (table.label.exists() && scene.population <= Scene::most_labels) {
        for (std::size_t n = 0; n < seen.size(); ++n)
            add_label(world, table.label, seen[n], first + n, scene.pet_labels);
    }

    if (!table.cone.exists()) return;
    scene.cones.resize(first, all_round);
    for (const std::uint32_t slot : seen) {
        const double cone = store.column<double>(table.cone)[slot];
        scene.cones.push_back(cone < all_round ? static_cast<float>(std::max(cone, 0.0)) : all_round);
    }
}

// By the shortest way.
void place_line(const World& world, const Vec& from, const Vec& to, const Scene& scene, LinkLine& line) {
    const Vec way = world.topology.offset(from, to);
    for (int a = 0; a < 3; ++a) {
        line.from[a] = static_cast<float>(from[a] - scene.focus.low[a]);
        line.to[a] = static_cast<float>(from[a] + way[a] - scene.focus.low[a]);
    }
}

// Whether the agent is in an even sample of a crowd. By id, so that the sample holds still.
bool is_line_drawn(std::int64_t id, std::size_t crowd) {
    const auto every = static_cast<std::int64_t>((crowd + Scene::most_links - 1) / Scene::most_links);
    return every <= 1 || below(mix(0, id), every) == 0;
}

// A link that touches a hidden pet is hidden too.
void add_links(const World& world, ir::TableId table, std::uint32_t usual_color, Scene& scene) {
    const world::Store& store = world.store;
    const ir::Table& links = world.program[table];
    const auto is_hidden = [&](const world::LinkEnd& pet) {
        return store.load(world.program[pet.breed].hidden, pet.slot) != 0;
    };
    for (std::int64_t link = 0; std::cmp_less(link, store.size(table)); ++link) {
        if (!is_line_drawn(store.id(table, link), scene.link_count)) continue;
        const world::LinkEnds ends = world::ends_of(store, links.link, link);
        const double width = links.size.exists() ? store.column<double>(links.size)[link] : 1;
        if (!(width > 0) || std::ranges::any_of(ends, is_hidden)) continue;

        const double target_size = store.column<double>(world.program[ends[1].breed].size)[ends[1].slot];
        LinkLine line{
            .width = static_cast<float>(width),
            .arrow_gap = links.link.is_directed ? static_cast<float>(std::max(0.0, target_size / 2)) : -1,
            .color = links.color.exists()
                         ? static_cast<std::uint32_t>(store.column<double>(links.color)[link])
                         : usual_color};
        place_line(world, store.position(ends[0].breed, ends[0].slot),
                   store.position(ends[1].breed, ends[1].slot), scene, line);
        scene.links.push_back(line);
        scene.link_ids.push_back(static_cast<std::uint32_t>(store.id(table, link)));
    }
}

// In order of id, so that the same line is on top however the pets are stored.
void add_lines_to(const World& world, ir::TableId breed, Scene& scene) {
    const world::Store& store = world.store;
    const ir::Table& table = world.program[breed];
    if (!table.line_to.exists()) return;
    Scratch<std::uint32_t> order;
    store.find_id_order(breed, order);
    std::vector<std::pair<std::uint32_t, Vec>> aims;
    for (const std::uint32_t slot : order) {
        Vec end{};
        for (int a = 0; a < scene.dimensions; ++a) end[a] = store.column<double>(table.line_to.plus(a))[slot];
        if (std::isfinite(end[0] + end[1] + end[2]) && store.load(table.hidden, slot) == 0)
            aims.emplace_back(slot, end);
    }
    for (const auto& [slot, end] : aims) {
        if (!is_line_drawn(store.id(breed, slot), aims.size())) continue;
        LinkLine line{.width = 1,
                      .arrow_gap = -1,
                      .color = static_cast<std::uint32_t>(store.column<double>(table.color)[slot])};
        place_line(world, store.position(breed, slot), end, scene, line);
        scene.links.push_back(line);
        scene.link_ids.push_back(Scene::no_link);
    }
}

void add_all_pets(World& world, Scene& scene) {
    scene.sprites.clear();
    scene.cones.clear();
    scene.pet_labels.clear();
    for (const ir::TableId table : world.program.breeds) add_sprites(world, table, scene);
    if (!scene.cones.empty()) scene.cones.resize(scene.sprites.size(), all_round);
}

void add_all_lines(const World& world, Scene& scene) {
    scene.link_count = 0;
    scene.links.clear();
    scene.link_ids.clear();
    for (const ir::TableId table : world.program.link_breeds) scene.link_count += world.store.size(table);
    for (std::size_t n = 0; const ir::TableId table : world.program.link_breeds)
        add_links(world, table, link_color(n++), scene);
    for (const ir::TableId table : world.program.breeds) add_lines_to(world, table, scene);
}

std::optional<Vec> traced_point(const World& world) {
    if (!world.program.declarations.has_trace) return std::nullopt;
    Vec point{};
    for (int a = 0; a < world.topology.dimensions; ++a) point[a] = world.output(ir::OutputId(a));
    return std::isfinite(point[0] + point[1] + point[2]) ? std::optional(point) : std::nullopt;
}

}  // namespace

void Simulation::draw(Scene& scene) {
    draw(scene, std::nullopt);
}

void Simulation::draw(Scene& scene, std::optional<std::uint32_t> background) {
    state_->settle();
    state_->run(ir::Section::view);
    World& world = state_->world;
    scene.population = 0;
    for (const ir::TableId table : world.program.breeds) scene.population += world.store.size(table);
    find_bounds(world, scene);
    scene.background = background;
    if (!background && world.program.has_background)
        scene.background = static_cast<std::uint32_t>(world.output(ir::Program::background_output));
    scene.label_words = world.program.label_words;

    add_patches(world, scene);
    add_all_pets(world, scene);
    add_all_lines(world, scene);
    scene.wall_circles = world.wall_shapes.in_the_world().circles;
    scene.wall_lines = world.wall_shapes.in_the_world().lines;
    scene.trace = traced_point(world);
}

}  // namespace shoal
