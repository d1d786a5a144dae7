#include "check/sections/sections.hpp"

namespace shoal::check {

void Sections::lower_all() {
    for (const ir::Section section : ir::all_sections) {
        const auto inside = scope_.enter_section(section);
        const auto own_draws = draws_.enter_section();
        program_.sections[section] = b_.section([&] { diagnostics_.attempt([&] { lower(section); }); });
    }
    const auto inside = scope_.enter_section(ir::Section::world);
    std::ranges::move(b_.section([&] { world_bounds_.lower_array_sizes(); }),
                      std::back_inserter(program_.sections[ir::Section::world]));
}

void Sections::lower(ir::Section section) {
    switch (section) {
        case ir::Section::world: world_bounds_.lower_section(); return world_shapes_.lower_section();
        case ir::Section::defaults: return defaults_.lower_patches();
        case ir::Section::setup: return lower_setup();
        case ir::Section::step:
            for (const syntax::Step& step : model_.steps) lower_step(step);
            return link_commands_.lower_decay();
        case ir::Section::monitors: return monitors_.lower_section();
        case ir::Section::stop: return lower_stop();
        case ir::Section::brush: return lower_brush();
        case ir::Section::buttons: return lower_buttons();
        case ir::Section::plots: return plots_.lower_section();
        case ir::Section::view: return view_.lower_section();
        case ir::Section::newcomers: births_.lower_newcomers(); return defaults_.lower_new_links();
    }
}

void Sections::lower_setup() {
    defaults_.lower_memory();
    statements_.block(model_.setup);
}

void Sections::lower_step(const syntax::Step& step) {
    if (step.kind == syntax::Step::Kind::staged) return agent_blocks_.lower_staged(step.body);
    const bool is_together = step.kind == syntax::Step::Kind::together;
    const auto inside = scope_.enter_step(is_together ? Timing::together : Timing::in_turn);
    statements_.block(step.body);
}

void Sections::lower_stop() {
    const std::optional<Expr>& condition = model_.stop;
    if (!condition) return;
    b_.emit({.op = Op::output, .args = {operands_.condition(*condition)}, .output = ir::OutputId(0)});
}

// In a world of patches, the brush runs as the patch under the pointer, if there is one.
void Sections::lower_brush() {
    if (model_.brush.empty() || !program_.world.has_patches) return statements_.block(model_.brush);
    const Restore place(b_.where, model_.brush.front().where);
    stages_.serial([&] {
        const Agent patch{ir::patch_table, geometry_.patch_at(geometry_.pointer())};
        b_.branch(b_.is_someone(patch.slot), [&] {
            const auto inside = scope_.act_as(patch);
            statements_.block(model_.brush);
        });
    });
}

void Sections::lower_buttons() {
    for (std::int64_t index = 0; const syntax::Button& button : model_.buttons) {
        const Restore place(b_.where, button.name.where);
        // So that editing one button leaves the draws of the others as they were.
        const auto own_draws = draws_.enter_section();
        const Reg is_pressed = b_.equal(b_.input(ir::Input::button, ir::Type::integer), b_.integer(index++));
        b_.branch(is_pressed, [&] { statements_.block(button.body); });
    }
}

}  // namespace shoal::check
