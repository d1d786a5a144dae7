// The `view:` section fills a colour, a shape and a size for each agent, when something draws them.
#include "base/appearance.hpp"
#include "check/checker.hpp"

namespace shoal::check {

void Checker::lower_overlay(const syntax::Setting& overlay) {
    Declarations& declared = program_.declarations;
    if (overlay.key.text == "trace") {
        if (overlay.values.size() > 1 || std::exchange(declared.has_trace, true))
            refuse(overlay.key.where, "a view traces one point");
        const Regs point = typed(overlay.values[0], {Kind::vector}, "`trace`").parts;
        for (int a = 0; a < std::ssize(point); ++a)
            b_.add({.op = Op::output, .args = {point[a]}, .output = ir::OutputId(a)});
        return;
    }
    for (const Expr& name : overlay.values) {
        const auto is_it = [&](const Monitor& monitor) {
            return name.is_name(monitor.name) && monitor.type == Monitor::Type::number;
        };
        const auto monitor = std::ranges::find_if(declared.monitors, is_it);
        if (monitor == declared.monitors.end())
            refuse(name.where, "`bar` needs the name of a monitor that is a number",
                   "a bar shows values from 0 to 1");
        monitor->has_bar = true;
    }
}

void Checker::lower_view() {
    for (const syntax::Setting& overlay : model_.overlays) attempt([&] { lower_overlay(overlay); });
    std::map<TableId, const syntax::ViewRule*> looks;
    for (const syntax::ViewRule& look : model_.view) {
        attempt([&] {
            const auto& [name, where] = look.subject;
            if (name == "patches") need_patches(where, "this view");
            if (!looks.emplace(name == "patches" ? ir::patch_table : breed_named(look.subject), &look)
                     .second) {
                refuse(where, fmt::format("`{}` has two views", name), "join them");
            }
        });
    }
    std::vector<TableId> tables = program_.breeds;
    if (program_.world.has_patches) tables.push_back(ir::patch_table);
    if (tables.empty()) return;
    ask(Timing::staged, tables, [&](const Agent& agent) {
        context_.self = agent;
        context_.path.push_back(id_of(agent));
        draw_agent(agent, looks[agent.table]);
    });
}

void Checker::draw_agent(const Agent& agent, const syntax::ViewRule* look) {
    constexpr std::uint32_t ground = 0x10151c;
    Reg color = b_.number(agent.is_pet() ? distinct_color(std::ranges::find(program_.breeds, agent.table) -
                                                          program_.breeds.begin())
                                         : ground);
    if (const Member* state = find_member(agent.table, "state");
        state != nullptr && state->type.kind == Kind::enumeration) {
        for (const int value : state->type.values) {
            const Reg is_in_state = b_.equal(load(agent, state->field), b_.constant(ir::Type::byte, value));
            color = b_.select(is_in_state, b_.number(distinct_color(model_.breeds.size() + value)), color);
        }
    }
    std::map<std::string, Value> shown = {{"color", {{Kind::color}, {color}}},
                                          {"shape", {{Kind::shape}, {b_.number(0)}}},
                                          {"size", number_value(b_.number(1))},
                                          {"ring", number_value(b_.number(0))},
                                          {"cone", number_value(b_.number(360))}};
    std::set<std::string> given;
    for (std::size_t n = 0; look != nullptr && n < look->settings.size(); ++n) {
        attempt([&] {
            const syntax::Setting& setting = look->settings[n];
            const auto& [key, where] = setting.key;
            if (!shown.contains(key))
                refuse(where, fmt::format("`{}` is not part of a view", key),
                       suggest_or_list(key, {"color", "shape", "size", "ring", "cone"}));
            if (setting.values.size() > 1 || !given.insert(key).second)
                refuse(where, fmt::format("a view has one `{}`", key));
            const auto is_ring = [](const syntax::Setting& other) { return other.key.text == "ring"; };
            if (key == "cone" && std::ranges::none_of(look->settings, is_ring))
                refuse(where, "a `cone` is a part of a ring, and this view has no `ring`",
                       "add `ring:` with the distance that the pet sees");
            shown[key] = typed(setting.values[0], shown[key].type, fmt::format("`{}`", key));
        });
    }

    // These columns are not marked as written: they are filled just before they are read, so they need not
    // move.
    ir::Table& table = program_.tables[agent.table];
    for (const auto& [key, field] : {std::pair("color", &table.color),
                                     {"shape", &table.shape},
                                     {"size", &table.size},
                                     {"ring", &table.ring},
                                     {"cone", &table.cone}}) {
        const bool is_optional = field == &table.ring || field == &table.cone;
        const bool is_shown = agent.is_pet() ? !is_optional || given.contains(key) : field == &table.color;
        if (!is_shown) continue;
        program_.declarations.has_rings |= field == &table.ring;
        *field = add_scratch(agent.table, key, ir::Type::number);
        b_.add(
            {.op = Op::store, .args = {agent.slot, shown[key].reg()}, .table = agent.table, .field = *field});
    }
}

Value Checker::text(const Expr& expr, const Type* expected) {
    const Kind kind = expected != nullptr ? expected->kind : Kind::broken;
    if (kind == Kind::color) {
        if (const std::optional<std::uint32_t> color = color_named(expr.text))
            return {{kind}, {b_.number(*color)}};
        const std::string guess = did_you_mean(expr.text, color_names());
        refuse(expr.where, "this is not a colour",
               guess.empty() ? R"(write a name such as "orange", or "#4cc9f0")" : guess);
    }
    if (kind == Kind::shape) {
        const std::vector<std::string> shapes = shape_names();
        const auto found = std::ranges::find(shapes, lowercase(expr.text));
        if (found != shapes.end()) return {{kind}, {b_.number(static_cast<double>(found - shapes.begin()))}};
        refuse(expr.where, "this is not a shape", suggest_or_list(expr.text, shapes));
    }
    refuse(expr.where, "text in quotes is for a view's `color:` and `shape:` only",
           "an enum's values go without quotes, as in `state: calm | scared`");
}

Value Checker::scale(const Expr& expr) {
    if (section_ != ir::Section::view) refuse(expr.where, "`scale` makes a colour, so it belongs in `view:`");
    const Expr& name = expr.args[0];
    const std::vector<std::string> palettes = palette_names();
    const auto palette = std::ranges::find(palettes, lowercase(name.text));
    if (name.kind != Expr::Kind::string || palette == palettes.end()) {
        refuse(name.where, "this must be a palette's name, in quotes", suggest_or_list(name.text, palettes));
    }
    const Reg value = number(expr.args[1], "what `scale` shows");
    const Reg low = number(expr.args[2], "an end of `scale`");
    const Reg high = number(expr.args[3], "an end of `scale`");
    const Reg along = b_.subtract(value, low);
    Inst shade{.op = Op::shade,
               .args = {b_.op(Op::divide, {along, b_.subtract(high, low)})},
               .palette = ir::PaletteId(static_cast<int>(palette - palettes.begin()))};
    return {{Kind::color}, {b_.add_with_result(std::move(shade), ir::Type::number)}};
}

}  // namespace shoal::check
