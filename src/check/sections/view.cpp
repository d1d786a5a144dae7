#include "check/sections/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/appearance.hpp"
#include "base/text.hpp"

namespace shoal::check {

void View::lower_section() {
    for (const syntax::Setting& overlay : model_.overlays)
        diagnostics_.attempt([&] { lower_overlay(overlay); });

    std::map<TableId, const syntax::ViewRule*> rules = rules_by_table();
    std::vector<TableId> tables = program_.breeds;
    if (program_.world.has_patches) tables.push_back(ir::patch_table);
    for (const TableId links : program_.link_breeds) {
        if (rules.contains(links) || symbols_.find_state(links) != nullptr) tables.push_back(links);
    }
    if (tables.empty()) return;
    stages_.ask(Timing::staged, tables, [&](const Agent& agent) {
        const auto inside = scope_.act_as(agent);
        const auto own_draws = draws_.keyed_by(agents_.id_of(agent));
        Properties properties = default_properties(agent);
        if (const syntax::ViewRule* rule = rules[agent.table]) {
            for (const syntax::Setting& setting : rule->settings)
                diagnostics_.attempt([&] { apply(setting, *rule, agent.table, properties); });
        }
        if (agent.table == ir::patch_table) show_wall(agent, properties.at("color").value.parts.front());
        store(agent, properties);
    });
}

void View::lower_overlay(const syntax::Setting& overlay) {
    if (overlay.key.text == "trace") return lower_trace(overlay);
    if (overlay.key.text == "background") return lower_background(overlay);
    declare_bars(overlay);
}

void View::lower_background(const syntax::Setting& background) {
    if (background.values.size() > 1 || std::exchange(program_.has_background, true))
        diagnostics_.refuse(background.key.where, "a view has one `background`");
    const Reg color = operands_.typed(background.values[0], {Kind::color}, "`background`").reg();
    b_.emit({.op = Op::output, .args = {color}, .output = ir::Program::background_output});
}

void View::lower_trace(const syntax::Setting& trace) {
    if (trace.values.size() > 1 || std::exchange(program_.declarations.has_trace, true))
        diagnostics_.refuse(trace.key.where, "a view traces one point");
    const Regs point = operands_.typed(trace.values[0], {Kind::vector}, "`trace`").parts;
    for (int a = 0; a < std::ssize(point); ++a)
        b_.emit({.op = Op::output, .args = {point[a]}, .output = ir::OutputId(a)});
}

void View::declare_bars(const syntax::Setting& bars) {
    std::vector<Monitor>& monitors = program_.declarations.monitors;
    for (const Expr& name : bars.values) {
        const auto monitor = std::ranges::find_if(monitors, [&](const Monitor& each) {
            return name.is_name(each.name) && each.type == Monitor::Type::number && !each.is_array;
        });
        if (monitor == monitors.end()) {
            diagnostics_.refuse(name.where, "`bar` needs the name of a monitor that is a number",
                                "a bar shows values from 0 to 1");
        }
        monitor->has_bar = true;
    }
}

std::map<TableId, const syntax::ViewRule*> View::rules_by_table() {
    std::map<TableId, const syntax::ViewRule*> rules;
    for (const syntax::ViewRule& rule : model_.view) {
        diagnostics_.attempt([&] {
            const auto& [name, where] = rule.subject;
            if (name == "patches") symbols_.need_patches(where, "this view");
            const Global* links = symbols_.find_global(name, Global::Is::link_breed);
            if (symbols_.find_global(name, Global::Is::zone_breed) != nullptr) {
                diagnostics_.refuse(where, "zones are not drawn",
                                    fmt::format("colour the patches by `zone-at({})`", name));
            }
            const TableId table = name == "patches"  ? ir::patch_table
                                  : links != nullptr ? symbols_.table_of(*links)
                                                     : symbols_.breed_named(rule.subject);
            if (!rules.emplace(table, &rule).second)
                diagnostics_.refuse(where, fmt::format("`{}` has two views", name), "join them");
        });
    }
    return rules;
}

// Walls have one colour, unless the view looks at them itself.
void View::show_wall(const Agent& patch, Reg& color) {
    const FieldId wall = program_.world.wall;
    if (!wall.exists() || ir::contains(b_.current(), [&](const Inst& inst) { return inst.field == wall; }))
        return;
    color = b_.select(agents_.load(patch, wall), b_.number(wall_color), color);
}

// Each breed has a colour of its own, and so has each value of a `state` field.
Reg View::default_color(const Agent& agent) {
    const std::vector<TableId>& breeds = program_.breeds;
    const auto breed = std::ranges::find(breeds, agent.table);
    Reg color =
        b_.number(breed == breeds.end() ? ir::background_color : distinct_color(breed - breeds.begin()));
    if (program_[agent.table].is_links())
        color = b_.number(link_color(agent.table.index() - program_.link_breeds.front().index()));
    const Member* state = symbols_.find_state(agent.table);
    if (state == nullptr) return color;
    for (const int value : state->type.values) {
        const Reg current = agents_.load(agent, state->field);
        const Reg is_in_state = b_.equal(current, b_.enum_value(value));
        color = b_.select(is_in_state, b_.number(distinct_color(breeds.size() + value)), color);
    }
    return color;
}

View::Properties View::default_properties(const Agent& agent) {
    Properties properties;
    properties["color"].value = {{Kind::color}, {default_color(agent)}};
    properties["shape"].value = {{Kind::shape}, {b_.number(0)}};
    properties["size"].value = number_value(b_.number(1));
    properties["ring"].value = number_value(b_.number(0));
    properties["cone"].value = number_value(b_.number(360));
    properties["label"] = properties["line-to"] = {};
    return properties;
}

std::string View::property_for(const syntax::Name& key, TableId table) const {
    const auto& [word, where] = key;
    const std::vector<std::string> known = {"color", "shape", "size",    "ring",
                                            "cone",  "label", "line-to", "thickness"};
    if (word == "background")
        diagnostics_.refuse(where, "the `background` is the whole world's", "put it directly under `view:`");
    if (!has(known, word))
        diagnostics_.refuse(where, fmt::format("`{}` is not part of a view", word),
                            suggest_or_list(word, known));
    if (program_[table].is_links()) {
        if (word == "color") return word;
        if (word == "thickness" || word == "size") return "size";
        diagnostics_.refuse(where, fmt::format("a link has no `{}`", word),
                            "its view has a `color` and a `thickness`");
    }
    if (word == "thickness")
        diagnostics_.refuse(where, "only a link has a `thickness`", "write `size:` for a pet");
    if (word == "line-to" && !program_[table].is_breed())
        diagnostics_.refuse(where, "only a pet has a `line-to`");
    return word;
}

void View::apply(const syntax::Setting& setting, const syntax::ViewRule& rule, TableId table,
                 Properties& properties) {
    const auto& [key, where] = setting.key;
    Property& property = properties.at(property_for(setting.key, table));
    if (setting.values.size() > 1 || std::exchange(property.is_given, true))
        diagnostics_.refuse(where, fmt::format("a view has one `{}`", key));
    const auto is_ring = [](const syntax::Setting& other) { return other.key.text == "ring"; };
    if (key == "cone" && std::ranges::none_of(rule.settings, is_ring)) {
        diagnostics_.refuse(where, "a `cone` is a part of a ring, and this view has no `ring`",
                            "add `ring:` with the distance that the pet sees");
    }
    const Expr& value = setting.values[0];
    if (key == "label") {
        property.value.parts = annotations_.label(value);
    } else if (key == "line-to") {
        property.value.parts = annotations_.line_to(value);
    } else {
        property.value = operands_.typed(value, property.value.type, fmt::format("`{}`", key));
    }
}

void View::store(const Agent& agent, const Properties& properties) {
    // These columns are not marked as written: they are filled just before they are read, so they need not
    // move when pets are reordered.
    const auto fill_column = [&](const std::string& key) {
        FieldId first;
        for (const Reg part : properties.at(key).value.parts) {
            const FieldId field = add_scratch_field(program_, agent.table, key, ir::Type::number);
            b_.emit({.op = Op::store, .args = {agent.slot, part}, .table = agent.table, .field = field});
            if (!first.exists()) first = field;
        }
        return first;
    };
    ir::Table& table = program_.tables[agent.table];
    table.color = fill_column("color");
    if (table.is_links()) table.size = fill_column("size");
    table.label = fill_column("label");
    table.line_to = fill_column("line-to");
    if (!table.is_breed()) return;
    table.shape = fill_column("shape");
    table.size = fill_column("size");
    if (properties.at("ring").is_given) {
        table.ring = fill_column("ring");
        program_.declarations.has_rings = true;
    }
    if (properties.at("cone").is_given) table.cone = fill_column("cone");
}

}  // namespace shoal::check
