#include "check/agents/links.hpp"

#include "check/foundations/columns.hpp"

namespace shoal::check {

AdjacencyId Links::find_or_add(ir::Adjacency wanted) {
    const auto need = [](const ir::Adjacency& each) {
        return std::tuple(each.links, each.owner, each.other, each.way);
    };
    for (const AdjacencyId id : program_.adjacencies.ids()) {
        if (need(program_[id]) == need(wanted)) return id;
    }
    const auto add_column = [&](const std::string& name) {
        const FieldId field = add_scratch_field(
            program_, wanted.owner, name + " of " + program_[wanted.links].name, ir::Type::integer);
        program_.fields[field].written = true;
        return field;
    };
    wanted.run = add_column("run");
    wanted.room = add_column("room");
    program_.fields[wanted.room].is_count = true;
    return program_.adjacencies.add(wanted);
}

std::vector<AdjacencyId> Links::adjacencies(TableId links, TableId owner, Way way) {
    const ir::LinkColumns columns = program_[links].link;
    if (!columns.is_directed) way = Way::both;
    const int end = has(columns.breeds[0], owner) ? 0 : 1;
    if (!has(columns.breeds[end], owner)) return {};
    if (columns.is_bipartite()) {
        const Way only_way = end == 0 ? Way::out : Way::in;
        if (way != Way::both && way != only_way) return {};
        way = only_way;
    }
    std::vector<AdjacencyId> found;
    for (const TableId other : columns.breeds[1 - end])
        found.push_back(find_or_add({links, owner, other, way}));
    return found;
}

std::vector<AdjacencyId> Links::adjacencies(TableId links, Way way) {
    std::vector<AdjacencyId> all;
    for (const TableId owner : program_.breeds)
        std::ranges::copy(adjacencies(links, owner, way), std::back_inserter(all));
    return all;
}

Links::Run Links::run_of(AdjacencyId adjacency, Reg pet) {
    const Run run{adjacency, pet, b_.fresh(ir::Type::integer), b_.fresh(ir::Type::integer)};
    b_.emit({.op = Op::link_run,
             .results = {run.handle, run.count},
             .args = {pet},
             .table = program_[adjacency].links,
             .adjacency = adjacency,
             .snapshot = scope_->is_simultaneous()});
    return run;
}

Links::Entry Links::at(const Run& run, Reg place) {
    const auto some_agent = [&](TableId table) { return Agent{table, b_.fresh(ir::Type::integer, table)}; };
    const Entry entry{some_agent(program_[run.adjacency].links), some_agent(program_[run.adjacency].other)};
    b_.emit({.op = Op::link_at,
             .results = {entry.link.slot, entry.other.slot},
             .args = {run.pet, run.handle, place},
             .table = entry.link.table,
             .adjacency = run.adjacency,
             .snapshot = scope_->is_simultaneous()});
    return entry;
}

Reg Links::find(AdjacencyId adjacency, Reg pet, Reg other) {
    const Inst search{.op = Op::find_link,
                      .args = {pet, other},
                      .table = program_[adjacency].links,
                      .adjacency = adjacency,
                      .snapshot = scope_->is_simultaneous()};
    return b_.emit_value(search, ir::Type::integer, search.table);
}

Reg Links::find(TableId links, const Agent& pet, const Agent& other, Way way) {
    for (const AdjacencyId adjacency : adjacencies(links, pet.table, way)) {
        if (program_[adjacency].other == other.table) return find(adjacency, pet.slot, other.slot);
    }
    return b_.nobody(links);
}

bool Links::may_repeat(AdjacencyId adjacency) const {
    return program_[adjacency].way == Way::both && program_[program_[adjacency].links].link.is_directed;
}

}  // namespace shoal::check
