#include "check/expressions/link_intrinsics.hpp"

#include <fmt/format.h>

namespace shoal::check {

const std::map<std::string, LinkIntrinsics::LinkSet>& LinkIntrinsics::link_sets() {
    static const std::map<std::string, LinkSet> all = {
        {"link-neighbors", {Gives::pets, Way::both}},    {"in-link-neighbors", {Gives::pets, Way::in}},
        {"out-link-neighbors", {Gives::pets, Way::out}}, {"links-with", {Gives::links, Way::both}},
        {"in-links", {Gives::links, Way::in}},           {"out-links", {Gives::links, Way::out}},
    };
    return all;
}

const IntrinsicTable<LinkIntrinsics>& LinkIntrinsics::table() {
    const auto measured = [](Op op, int result) {
        return Intrinsic<LinkIntrinsics>{2, 2,
                                         [=](LinkIntrinsics& group, const Expr& call) {
                                             return number_value(group.measure(call, op)[result]);
                                         },
                                         "(set, breed)"};
    };
    static const IntrinsicTable<LinkIntrinsics> all = [&] {
        IntrinsicTable<LinkIntrinsics> made = {
            {"link-with", {2, 2, &LinkIntrinsics::of_current_pet, "(breed, target)"}},
            {"component-count", measured(Op::components, 0)},
            {"largest-component", measured(Op::components, 1)},
            {"clustering", measured(Op::clustering, 0)},
        };
        for (const auto& [name, set] : link_sets())
            made[name] = {0, 1, &LinkIntrinsics::of_current_pet, "(breed)"};
        return made;
    }();
    return all;
}

bool LinkIntrinsics::is_about_a_pet(const std::string& name) {
    return name == "link-with" || link_sets().contains(name);
}

Value LinkIntrinsics::of_current_pet(const Expr& call) {
    const std::vector<TableId> breeds = breeds_named(call.args, call.where);
    const Agent pet = agents_.current_pet(call.where, fmt::format("`{}`", call.text));
    if (call.text == "link-with") return link_with(breeds.front(), pet, target_of(call.args[1]));
    return conversions_.set_value(linked(pet, breeds, link_sets().at(call.text)));
}

Value LinkIntrinsics::of_another(const Expr& call, const Value& owner) {
    const Arguments arguments = std::span(call.args).subspan(1);
    table().at(call.text).check_arity(call, arguments.size(), diagnostics_);
    const std::vector<TableId> breeds = breeds_named(arguments, call.where);
    const std::vector<TableId>& owners = owner.type.tables;
    if (owners.empty() || !program_[owners.front()].is_breed()) {
        diagnostics_.refuse(call.where, fmt::format("`{}` is for pets, but this is {}", call.text,
                                                    types_.describe(owner.type)));
    }
    const auto for_owner = [&](const std::function<Value(const Agent&)>& read) {
        return references_.read_from(owner, call.text, read, call.where);
    };
    if (call.text == "link-with") {
        const Value target = target_of(arguments[1]);
        return for_owner([&](const Agent& pet) { return link_with(breeds.front(), pet, target); });
    }
    if (owners.size() > 1) {
        diagnostics_.refuse(
            call.where,
            fmt::format("`{}` is of one breed's pet, but this is {}", call.text, types_.describe(owner.type)),
            "put the whole query in a def, and call that on the pet");
    }
    return for_owner([&](const Agent& pet) {
        return conversions_.set_value(linked(pet, breeds, link_sets().at(call.text)));
    });
}

std::vector<TableId> LinkIntrinsics::breeds_named(Arguments arguments, Location where) const {
    if (!arguments.empty()) return {symbols_.link_breed_named(arguments.front())};
    if (program_.link_breeds.empty())
        diagnostics_.refuse(where, "this model has no links", "declare a breed under `links:`");
    return program_.link_breeds;
}

Set LinkIntrinsics::linked(const Agent& pet, const std::vector<TableId>& breeds, LinkSet wanted) {
    const Gives gives = wanted.gives;
    const Way way = wanted.way;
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

Value LinkIntrinsics::target_of(const Expr& written) {
    return references_.living(
        operands_.typed(written, {Kind::reference, program_.breeds}, "the target of `link-with`"));
}

// A directed link is sought from the pet to the target.
Value LinkIntrinsics::link_with(TableId breed, const Agent& pet, const Value& target) {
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
    if (symbols_.find_global(call.args[0].text, Global::Is::link_breed) != nullptr) {
        diagnostics_.refuse(call.args[0].where,
                            fmt::format("`{}` takes the pets first, and then the links", call.text),
                            fmt::format("write `{}(set, {})`", call.text, call.args[0].text));
    }
    const Set members = sets_.of_pets(call.args[0], call.text);
    const TableId breed = symbols_.link_breed_named(call.args[1]);
    const ListId list = b_.new_list();
    stages_.serial([&] { agent_lists_.fill(list, members); });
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
