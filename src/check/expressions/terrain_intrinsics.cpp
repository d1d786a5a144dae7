#include "check/expressions/terrain_intrinsics.hpp"

#include <fmt/format.h>

#include "check/expressions/inliner.hpp"
#include "space/wall_stop.hpp"

namespace shoal::check {

const IntrinsicTable<TerrainIntrinsics>& TerrainIntrinsics::table() {
    static const IntrinsicTable<TerrainIntrinsics> all = {
        {"offset-to-wall", {0, 0, &TerrainIntrinsics::offset_to_wall}},
        {"zone-at", {1, 3, &TerrainIntrinsics::zone_at}},
        {"core-short-of-walls", {2, 2, &TerrainIntrinsics::short_of_walls}},
        {"core-is-blocked", {2, 2, &TerrainIntrinsics::is_blocked}},
        {"core-is-wall", {1, 1, &TerrainIntrinsics::is_wall}},
        {"core-load", {2, 2, &TerrainIntrinsics::load}},
    };
    return all;
}

// The arguments are the current pet's way, and where that ends if nothing stops it.
TerrainIntrinsics::Stop TerrainIntrinsics::follow(const Expr& call) {
    const Regs end = operands_.value(call.args[1]).parts;
    if (!program_.world.wall.exists() && !program_.world.has_shapes) return {end, b_.boolean(false)};
    const Regs way = operands_.value(call.args[0]).parts;
    const Regs from = agents_.position_of(agents_.current(call.where, ""));
    const Inst inst{.op = Op::stop_at_walls,
                    .results = {b_.fresh(ir::Type::number), b_.fresh(ir::Type::number),
                                b_.fresh(ir::Type::boolean), b_.fresh(ir::Type::boolean)},
                    .args = {from[0], from[1], way[0], way[1], end[0], end[1]},
                    .snapshot = scope_->is_simultaneous()};
    b_.emit(inst);
    faults_.require(
        b_.invert(inst.results[3]),
        fmt::format("among walls a move may cross the world about {} times, and this one would go further",
                    space::most_laps_of_a_move),
        {}, "take a shorter step, or jump with `move-to`");
    return {{inst.results[0], inst.results[1]}, inst.results[2]};
}

Value TerrainIntrinsics::offset_to_wall(const Expr& call) {
    if (!program_.world.has_shapes) {
        diagnostics_.refuse(
            call.where, "`offset-to-wall` leads to a shape of the `walls:` section, and there is none",
            program_.world.has_patches ? "write `offset-to(nearest patches where wall)`" : "");
    }
    const Inst inst{.op = Op::offset_to_wall,
                    .results = {b_.fresh(ir::Type::number), b_.fresh(ir::Type::number)},
                    .args = agents_.position_of(agents_.current(call.where, "`offset-to-wall`"))};
    b_.emit(inst);
    return vector_value(inst.results);
}

Value TerrainIntrinsics::is_wall(const Expr& call) {
    if (!program_.world.wall.exists()) return boolean_value(b_.boolean(false));
    const Agent patch{ir::patch_table, operands_.value(call.args[0]).reg()};
    return boolean_value(b_.both(b_.is_someone(patch.slot), agents_.load(patch, program_.world.wall)));
}

// For nobody, the value means nothing.
Value TerrainIntrinsics::load(const Expr& call) {
    const FieldId field = operands_.value(call.args[0]).type.field;
    return number_value(agents_.load({ir::patch_table, operands_.value(call.args[1]).reg()}, field));
}

Value TerrainIntrinsics::zone_at(const Expr& call) {
    if (call.args.size() == 2)
        diagnostics_.refuse(call.where, wrong_arity(call.text, 2),
                            "write `zone-at(breed)` or `zone-at(breed, x, y)`");
    const TableId zones = symbols_.zone_breed_named(call.args[0]);
    if (scope_->params_only) diagnostics_.refuse(call.where, "only params can be used here, and no zones");
    const bool is_own = call.args.size() == 1;
    const Reg patch = is_own ? agents_.patch_under(agents_.current(call.where, "`zone-at`"))
                             : geometry_.patch_at(operands_.coordinates(call, 1));

    const Reg side = b_.to_number(b_.input(program_.input_for(program_[zones].zone.tile), ir::Type::integer));
    const auto tiles_before = [&](int axis, Reg coordinate) {
        const Reg patches = b_.subtract(coordinate, b_.input(ir::Input::min.plus(axis)));
        return b_.op(Op::floor, {b_.op(Op::divide, {patches, side})});
    };
    const Regs centre = geometry_.centre_of_patch(patch);
    const Reg across = b_.add(tiles_before(0, b_.input(ir::Input::max)), b_.number(1));
    const Reg below = b_.multiply(tiles_before(1, centre[1]), across);
    Reg place = b_.op(Op::to_integer, {b_.add(below, tiles_before(0, centre[0]))});
    if (!is_own) place = b_.select(b_.is_someone(patch), place, b_.integer(ir::nobody));
    const Inst member{
        .op = Op::table_member, .args = {place}, .table = zones, .snapshot = scope_->is_simultaneous()};
    return {.type = {Kind::reference, {zones}},
            .parts = {b_.emit_value(member, ir::Type::integer, zones)},
            .is_certain = is_own};
}

}  // namespace shoal::check
