#include "check/expressions/link_intrinsics.hpp"

#include <fmt/format.h>

namespace shoal::check {

const IntrinsicTable<LinkIntrinsics>& LinkIntrinsics::table() {
    const auto measured = [](Op op, int result) {
        return Intrinsic<LinkIntrinsics>{2, 2, [=](LinkIntrinsics& group, const Expr& call) {
                                             return number_value(group.measure(call, op)[result]);
                                         }};
    };
    static const IntrinsicTable<LinkIntrinsics> all = {
        {"link-neighbors", set(Gives::pets, Way::both)},    {"in-link-neighbors", set(Gives::pets, Way::in)},
        {"out-link-neighbors", set(Gives::pets, Way::out)}, {"links-with", set(Gives::links, Way::both)},
        {"in-links", set(Gives::links, Way::in)},           {"out-links", set(Gives::links, Way::out)},
        {"link-with", {2, 2, &LinkIntrinsics::link_with}},  {"component-count", measured(Op::components, 0)},
        {"largest-component", measured(Op::components, 1)}, {"clustering", measured(Op::clustering, 0)},
    };
    return all;
}

Intrinsic<LinkIntrinsics> LinkIntrinsics::set(Gives gives, Way way) {
    const auto lower = [=](LinkIntrinsics& group, const Expr& call) {
        return group.conversions_.set_value(group.linked(call, gives, way));
    };
    return {0, 1, lower};
}

std::vector<TableId> LinkIntrinsics::breeds_named(const Expr& call) const {
    if (!call.args.empty()) return {symbols_.link_breed_named(call.args[0])};
    if (program_.link_breeds.empty())
        diagnostics_.refuse(call.where, "this model has no links", "declare a breed under `links:`");
    return program_.link_breeds;
}

Set LinkIntrinsics::linked(const Expr& call, Gives gives, Way way) {
    const std::vector<TableId> breeds = breeds_named(call);
    const Agent pet = agents_.current_pet(call.where, fmt::format("`{}`", call.text));
    Set members{.base = Set::Base::links, .linked_pet = std::make_shared<Agent>(pet)};
    std::vector<AdjacencyId> adjacencies;
    for (const TableId breed : breeds) {
        for (const AdjacencyId id : links_.adjacencies(breed, pet.table, way)) {
            const TableId table = gives == Gives::links ? breed : program_[id].other;
            if (gives == Gives::pets)
                members.may_repeat |= links_.may_repeat(id) || has(members.tables, table);
            if (!has(members.tables, table)) members.tables.push_back(table);
            adjacencies.push_back(id);
        }
    }

    // A pet that can have no such link has an empty set, of the type that it would have for one that can.
    if (adjacencies.empty()) {
        const std::vector<TableId>& far_ends = program_[breeds.front()].link.breeds[way == Way::in ? 0 : 1];
        members.tables = gives == Gives::links ? breeds : far_ends;
    }
    if (pet.unborn) adjacencies.clear();
    if (adjacencies.size() == 1) {
        members.adjacency = adjacencies.front();
    } else {
        members = agent_lists_.subset(members, b_.boolean(true), [&](ListId list) {
            push_in_order(adjacencies, pet.slot, gives, list);
        });
    }
    members.order = Set::Order::listed;
    return members;
}

void LinkIntrinsics::push_in_order(const std::vector<AdjacencyId>& adjacencies, Reg pet, Gives gives,
                                   ListId list) {
    for (const AdjacencyId adjacency : adjacencies) {
        const Links::Run run = links_.run_of(adjacency, pet);
        b_.for_places(run.count, [&](Reg place) {
            const Links::Entry entry = links_.at(run, place);
            agent_lists_.push(list, gives == Gives::links ? entry.link : entry.other, {},
                              agents_.id_of(entry.link));
        });
    }
    agent_lists_.keep_first(list, agent_lists_.size_of(list));
}

// A directed link is sought from the current pet to the target.
Value LinkIntrinsics::link_with(const Expr& call) {
    const TableId breed = symbols_.link_breed_named(call.args[0]);
    const Agent pet = agents_.current_pet(call.where, "`link-with`");
    const Value target = references_.living(
        operands_.typed(call.args[1], {Kind::reference, program_.breeds}, "the target of `link-with`"));
    const Way way = program_[breed].link.is_bipartite() ? Way::both : Way::out;
    const Reg found = b_.declare(b_.nobody(breed));
    for (std::size_t n = 0; n < target.parts.size() && !pet.unborn; ++n) {
        const Agent other{target.type.tables[n], target.parts[n]};
        if (b_.info(other.slot).constant) continue;
        b_.branch(b_.is_someone(other.slot), [&] { b_.assign(found, links_.find(breed, pet, other, way)); });
    }
    return {{Kind::reference, {breed}}, {b_.read(found)}};
}

Regs LinkIntrinsics::measure(const Expr& call, Op op) {
    const Set members = sets_.of_pets(call.args[0], call.text);
    const TableId breed = symbols_.link_breed_named(call.args[1]);
    const ListId list = b_.new_list();
    stages_.serial([&] {
        agent_lists_.clear(list);
        agent_lists_.push_all(list, members);
    });
    Inst inst{.op = op,
              .results = {b_.fresh(ir::Type::number)},
              .table = breed,
              .list = list,
              .adjacencies = links_.adjacencies(breed, Way::both),
              .snapshot = scope_->is_simultaneous()};
    if (op == Op::components) inst.results.push_back(b_.fresh(ir::Type::number));
    b_.emit(inst);
    return inst.results;
}

}  // namespace shoal::check
