#include "check/queries/filters.hpp"
#include <fmt/format.h>

namespace shoal::check {

void Filters::add(Set& members, const Expr& filter) {
    if (members.each && !filter.is_filter("where")) {
        diagnostics_.refuse(filter.where,
                            fmt::format("`{}` is for agents, but these members are values", filter.text),
                            "test each value with `where (condition)`");
    }
    if (members.each && members.each->name.empty()) {
        diagnostics_.refuse(filter.where, "this `where` has no name for the list's elements",
                            "write `each v in values where (v > 0)`");
    }
    if (filter.kind == Expr::Kind::other) {
        members.leave_out(agents_.current(filter.where, "`other`"));
    } else if (filter.text == "where") {
        members.filters.push_back({.kind = Filter::Kind::where, .condition = &filter.args[1]});
    } else if (filter.text == "here") {
        symbols_.need_patches(filter.where, "`here`");
        add_here(members, agents_.patch_under(agents_.current(filter.where, "`here`")));
    } else if (filter.text == "in-cone") {
        add_cone(members, filter);
    } else {
        const Filter::Kind kind = filter.text == "in-radius" ? Filter::Kind::radius : Filter::Kind::square;
        const Expr* around = filter.args.size() > 2 ? &filter.args[2] : nullptr;
        add_reach(members, kind, operands_.number(filter.args[1], "a radius"), filter.where, around);
    }
}

void Filters::need_positions(const Set& members, Location where) const {
    if (!program_[members.tables.front()].is_links()) return;
    diagnostics_.refuse(where, "this needs positions, and links have none",
                        "test an end, as in `friends where (end1.x < 5)`");
}

void Filters::need_a_patch_each(const Set& members, Location where) const {
    need_positions(members, where);
    if (!program_[members.tables.front()].is_zones()) return;
    diagnostics_.refuse(where, "a zone stands on many patches, so this cannot choose among zones",
                        fmt::format("write `zone-at({})`", program_[members.tables.front()].name));
}

void Filters::add_here(Set& members, Reg patch) {
    need_a_patch_each(members, b_.where);
    members.filters.push_back(
        {.kind = Filter::Kind::here, .amount = patch, .centre = geometry_.centre_of_patch(patch)});
}

// One search of a square that holds a zone's tile finds its pets sooner than one for each of its patches.
void Filters::add_on(Set& members, const Set& patches) {
    const bool has_poles =
        std::ranges::count(program_.world.topology.axes, Edge::offset_reflect, &Axis::edge) > 0;
    if (patches.base == Set::Base::tile && !has_poles) {
        constexpr double room_for_rounding = 0.01;
        const auto half_of = [&](Reg length) { return b_.multiply(length, b_.number(0.5)); };
        Regs centre = geometry_.centre_of_patch(patches.patch);
        for (int a = 0; a < 2; ++a)
            centre[a] = b_.add(centre[a], half_of(b_.subtract(b_.to_number(patches.sides[a]), b_.number(1))));
        const Reg reach = b_.add(half_of(patches.full_side), b_.number(room_for_rounding));
        members.filters.push_back({.kind = Filter::Kind::square, .amount = reach, .centre = centre});
    }
    members.filters.push_back({.kind = Filter::Kind::on, .patches = std::make_shared<Set>(patches)});
}

void Filters::add_cone(Set& members, const Expr& filter) {
    const Agent pet = agents_.current_pet(filter.where, "`in-cone`");
    const Value angle = number_value(operands_.number(filter.args[1], "a cone's angle"));
    members.filters.push_back({.kind = Filter::Kind::cone,
                               .amount = expression_lowering_.call_prelude("core-cone-cosine", {angle}).reg(),
                               .centre = agents_.position_of(pet),
                               .facing = agents_.motion_of(pet).parts});
    if (members.around.empty()) members.leave_out(pet);
}

void Filters::add_reach(Set& members, Filter::Kind kind, Reg radius, Location where, const Expr* around) {
    require_radius(radius);
    need_positions(members, where);
    const bool has_index = !program_[members.tables.front()].is_zones();
    if (around != nullptr) {
        const Regs centre = centre_of(*around);
        members.filters.push_back({.kind = kind, .amount = radius, .centre = centre, .has_index = has_index});
        if (members.around.empty()) members.around = centre;
        return;
    }
    const std::optional<Agent>& asker = scope_->self;
    if (!asker) {
        diagnostics_.refuse(where, "this query has no centre, since there is no current agent here",
                            "ask it inside an agent's block, or add `around (x, y)`");
    }
    members.filters.push_back(
        {.kind = kind, .amount = radius, .centre = agents_.position_of(*asker), .has_index = has_index});
    if (const std::optional<Agent> pet = agents_.find_current_pet()) members.leave_out(*pet);
}

void Filters::require_radius(Reg radius) {
    faults_.require(b_.at_most(b_.number(0), radius), "a radius must be 0 or more, but this one is {}",
                    radius);
}

Regs Filters::centre_of(const Expr& around) {
    const bool is_coordinates = around.kind == Expr::Kind::call && around.text.empty();
    const Value given =
        is_coordinates ? vector_value(operands_.coordinates(around)) : operands_.value(around);
    Regs centre = operands_.convert(given, {Kind::point}, around.where, "the centre").parts;
    for (const Reg part : centre)
        faults_.require(b_.is_finite(part), "the centre of a query must be finite, but it has {}", part);
    return centre;
}

}  // namespace shoal::check
