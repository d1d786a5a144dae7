#include "check/queries/voronoi_sets.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {

void VoronoiSets::check_world(const Set& sites, Location where) const {
    const Topology& topology = program_.world.topology;
    if (topology.dimensions != 2)
        diagnostics_.refuse(where, "`voronoi` needs a world of two dimensions", "write `7 nearest birds`");
    if (topology.metric != Metric::euclidean && topology.metric != Metric::euclidean_squared)
        diagnostics_.refuse(where, "`voronoi` needs Euclidean distance", "remove `distance:` from `world:`");
    if (std::ranges::count(topology.axes, Edge::offset_reflect, &Axis::edge) > 0)
        diagnostics_.refuse(where, "`voronoi` cannot be used in a world with poles",
                            "write `7 nearest birds`");
    if (!program_[sites.tables.front()].is_breed())
        diagnostics_.refuse(
            where,
            "`voronoi` makes its cells from pets, but these are " + program_[sites.tables.front()].name,
            "write `voronoi birds`");
}

Set VoronoiSets::among(Set sites, Location where) {
    check_world(sites, where);
    const Agent asker = agents_.current(where, "`voronoi`");
    if (sites.may_repeat) sites = agent_lists_.without_repeats(sites);
    const Regs centre = agents_.position_of(asker);
    sites.leave_out(asker);
    Set neighbors = agent_lists_.subset({.tables = sites.tables}, b_.boolean(true),
                                        [&](ListId found) { fill({sites, asker, centre, found}); });
    neighbors.order = Set::Order::listed;
    return neighbors;
}

// One diagram serves all askers if they have the same sites, and the stage does not change those.
void VoronoiSets::fill(const Search& search) {
    if (!search.sites.is_widespread() || !search.sites.around.empty()) {
        agent_lists_.push_all(search.found, search.sites);
        keep_neighbors(search);
        return;
    }
    const auto leaves_out_another = [&](const Filter& filter) {
        return filter.is_without() &&
               (filter.agent.table != search.asker.table || filter.agent.slot != search.asker.slot);
    };
    if (std::ranges::any_of(search.sites.filters, leaves_out_another) ||
        !sharing_.is_same_for_all(search.sites))
        return search_outwards(search);

    ir::Block shared = b_.nested([&] { search_diagram(search); });
    if (scope_->is_simultaneous()) return b_.append(std::move(shared));
    ir::Effects effects;
    for (const Inst& inst : shared) {
        if (inst.op != Op::load) effects.add(program_, inst);
    }
    stages_.if_unchanged(
        effects.reads, [&] { b_.append(std::move(shared)); }, [&] { search_outwards(search); });
}

void VoronoiSets::search_diagram(const Search& search) {
    const Set everyone = search.sites.without_equality().with_none_left_out();
    const Agent& asker = search.asker;
    const bool snapshot = scope_->is_simultaneous();

    if (everyone.base == Set::Base::table && everyone.tables.size() == 1 && everyone.filters.empty()) {
        const TableId breed = everyone.tables.front();
        const Reg own = asker.table == breed && !asker.unborn ? asker.slot : b_.nobody(breed);
        return b_.emit({.op = Op::push_voronoi,
                        .args = {own, search.centre[0], search.centre[1]},
                        .table = breed,
                        .list = search.found,
                        .snapshot = snapshot});
    }
    const ListId sites = b_.new_list();
    agent_lists_.fill(sites, everyone);
    b_.emit({.op = Op::make_sites, .list = sites, .tables = everyone.tables, .snapshot = snapshot});
    const Reg own = asker.unborn ? b_.integer(ir::nobody) : asker.slot;
    b_.emit({.op = Op::push_from_sites,
             .args = {b_.integer(asker.table.index()), own, search.centre[0], search.centre[1]},
             .list = search.found,
             .among = sites});
}

// More of the nearest are taken until the last is too far away to cut the cell.
void VoronoiSets::search_outwards(const Search& search) {
    const Reg next_wanted = b_.declare(b_.number(VoronoiSearch::first_sites));
    b_.repeat(b_.infinity(), [&](Reg, Reg) {
        const Reg wanted = b_.read(next_wanted);
        agent_lists_.clear(search.found);
        nearest_.push_nearest(search.sites, wanted, search.found);
        const Reg has_all = b_.less(agent_lists_.size_of(search.found), wanted);
        const Reg farthest = b_.declare(b_.number(0));
        set_loops_.for_each_entry(search.found, search.sites.tables, [&](const Agent& site) {
            b_.assign(farthest,
                      geometry_.rank_of(geometry_.offset(search.centre, agents_.position_of(site))));
        });
        const Reg reach = keep_neighbors(search);
        const Reg is_closed = b_.less(reach, b_.op(Op::sqrt, {b_.read(farthest)}));
        b_.branch(b_.either(has_all, is_closed), [&] { b_.break_loop(); });
        b_.assign(next_wanted, b_.multiply(wanted, b_.number(VoronoiSearch::growth)));
    });
}

Reg VoronoiSets::keep_neighbors(const Search& search) {
    return b_.emit_value({.op = Op::keep_voronoi,
                          .args = search.centre,
                          .list = search.found,
                          .tables = search.sites.tables,
                          .snapshot = scope_->is_simultaneous()},
                         ir::Type::number);
}

}  // namespace shoal::check
