#include "check/statements/movement.hpp"

#include <utility>

namespace shoal::check {

void Movement::set_heading(const Agent& pet, Reg heading) {
    faults_.require(b_.is_finite(heading), "a heading must be finite, but this one would be {}", heading);
    agents_.store(pet, program_[pet.table].heading, geometry_.wrap_degrees(heading));
}

void Movement::set_position(const Agent& pet, const Regs& point, int only_axis) {
    if (scope_->timing == Timing::staged) return move_without_edges(pet, point, only_axis);
    move_with_edges(pet, point, only_axis);
}

void Movement::move_with_edges(const Agent& pet, const Regs& point, int only_axis) {
    const Regs inside =
        geometry_.apply_edges(point, [&](const Regs& mirrored) { mirror_motion(pet, mirrored); });
    const auto& axes = program_.world.topology.axes;
    for (int a = 0; a < std::ssize(inside); ++a) {
        // Crossing a pole also shifts the pet along the axis before it.
        const bool shifts_at_a_pole = a + 1 == only_axis && axes[only_axis].edge == Edge::offset_reflect;
        if (only_axis == none || a == only_axis || shifts_at_a_pole)
            agents_.store(pet, program_[pet.table].position.plus(a), inside[a]);
    }
    if (!pet.unborn) b_.emit({.op = Op::moved, .args = {pet.slot}, .table = pet.table});
}

void Movement::move_without_edges(const Agent& pet, const Regs& point, int only_axis) {
    geometry_.require_finite(point);
    for (int a = 0; a < std::ssize(point); ++a) {
        if (only_axis == none || a == only_axis)
            agents_.store(pet, program_[pet.table].position.plus(a), point[a]);
    }
    b_.assign(has_moved_, b_.boolean(true));
}

// Reflects the heading, and at a bounce the velocity, on the axes where an edge has mirrored the pet.
void Movement::mirror_motion(const Agent& pet, const Regs& mirrored) {
    const ir::Table& table = program_[pet.table];
    Reg heading;
    for (int a = 0; a < std::ssize(mirrored); ++a) {
        const Edge edge = program_.world.topology.axes[a].edge;
        if (edge != Edge::bounce && edge != Edge::reflect && edge != Edge::offset_reflect) continue;
        if (edge == Edge::bounce && table.velocity.exists()) {
            const FieldId speed = table.velocity.plus(a);
            b_.branch(mirrored[a],
                      [&] { agents_.store(pet, speed, b_.op(Op::negate, {agents_.load(pet, speed)})); });
        }
        if (a == 2) continue;  // a heading has no z
        const Reg before = heading.exists() ? heading : agents_.load(pet, table.heading);
        const bool is_axis_of_heading_zero = (a == 0) != program_.world.compass;
        const Reg reflected = b_.subtract(b_.number(is_axis_of_heading_zero ? 180 : 360), before);
        heading = b_.select(mirrored[a], reflected, before);
    }
    if (!heading.exists()) return;
    b_.branch(b_.either(mirrored[0], mirrored[1]),
              [&] { agents_.store(pet, table.heading, geometry_.wrap_degrees(heading)); });
}

void Movement::with_edges_last(const Agent& agent, const Action& write) {
    if (!program_[agent.table].is_mobile()) return write();
    const Restore flag(has_moved_, b_.declare(b_.boolean(false)));
    write();
    const auto sets_flag = [&](const Inst& inst) {
        return inst.op == Op::assign && inst.args[0] == has_moved_;
    };
    if (!ir::contains(b_.current(), sets_flag)) return;
    const auto sees_own_stores = scope_.with_timing(Timing::together);
    b_.branch(b_.read(has_moved_), [&] { move_with_edges(agent, agents_.position_of(agent), none); });
}

void Movement::apply_edges_to_deferred_moves() {
    for (const auto& [table, where] : std::exchange(deferred_moves_, {})) {
        const Restore place(b_.where, where);
        stages_.ask(Timing::together, {table}, [&](const Agent& pet) {
            set_heading(pet, agents_.load(pet, program_[pet.table].heading));
            move_with_edges(pet, agents_.position_of(pet), none);
        });
    }
}

}  // namespace shoal::check
