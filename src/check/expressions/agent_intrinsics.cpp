#include "check/expressions/agent_intrinsics.hpp"

#include <limits>

namespace shoal::check {

const IntrinsicTable<AgentIntrinsics>& AgentIntrinsics::table() {
    static const IntrinsicTable<AgentIntrinsics> all = {
        {"neighbor-at", {1, 1, &AgentIntrinsics::neighbor_at}},
        {"pet-at", {3, 3, &AgentIntrinsics::pet_at}},
        {"cluster-count", {2, 2, &AgentIntrinsics::cluster_count}},
        {"core-sample", {2, 2, &AgentIntrinsics::sample}},
        {"core-motion", {0, 0, &AgentIntrinsics::motion}},
        {"core-own-heading", {0, 0, &AgentIntrinsics::own_heading}},
    };
    return all;
}

Value AgentIntrinsics::neighbor_at(const Expr& call) {
    const Set neighbors = builtin_sets_.neighbors_at(call);
    return patch_value(entries_.at(neighbors, ir::patch_table, b_.integer(0)));
}

// Of several on the patch, the one with the lowest id.
Value AgentIntrinsics::pet_at(const Expr& call) {
    symbols_.need_patches(call.where, "`pet-at`");
    Set members = sets_.of_agents(sets_.lower(call.args[0]), call.where);
    filters_.add_here(members, geometry_.patch_at(operands_.coordinates(call, 1)));
    return picks_.least(members,
                        [&](const Agent& pet) { return Picks::Score{b_.number(0), agents_.id_of(pet)}; });
}

Value AgentIntrinsics::cluster_count(const Expr& call) {
    const Set members = sets_.of_agents(sets_.lower(call.args[0]), call.where);
    const Reg radius = operands_.number(call.args[1], "a radius");
    filters_.require_radius(radius);
    filters_.need_positions(members, call.where);
    const ListId list = b_.new_list();
    stages_.serial([&] { agent_lists_.fill(list, members); });
    Inst clusters{.op = Op::clusters,
                  .args = {radius},
                  .list = list,
                  .tables = members.tables,
                  .snapshot = scope_->is_simultaneous()};
    return number_value(b_.emit_value(std::move(clusters), ir::Type::number));
}

// The value of a field on a patch, or minus infinity if the patch is nobody.
Value AgentIntrinsics::sample(const Expr& call) {
    const FieldId field = operands_.value(call.args[0]).type.field;
    const Agent patch{ir::patch_table, operands_.value(call.args[1]).reg()};
    const Reg weakest = b_.number(-std::numeric_limits<double>::infinity());
    return number_value(b_.select(b_.is_someone(patch.slot), agents_.load(patch, field), weakest));
}

Value AgentIntrinsics::motion(const Expr& call) {
    return agents_.motion_of(agents_.current_pet(call.where, ""));
}

// Missing, unless the current agent is a pet.
Value AgentIntrinsics::own_heading(const Expr&) {
    const std::optional<Agent> pet = agents_.find_current_pet();
    return pet ? agents_.read(*pet, "heading", b_.where) : number_value(b_.missing());
}

}  // namespace shoal::check
