// The instructions that hold no others.
#include "base/mix.hpp"
#include "interpret/calculate.hpp"
#include "interpret/interpreter.hpp"
#include "world/items.hpp"
#include "world/services.hpp"

namespace shoal::interpret {

void Interpreter::operate(const Inst& inst) {
    if (inst.has(ir::Effect::on_items)) return operate_on_items(inst);
    switch (inst.op) {
        case Op::input: return give(inst, world_.input(inst.input));
        case Op::centre: {
            const Vec centre = world_.lattice.centre(std::max<std::int64_t>(integer(inst, 0), 0));
            for (int a = 0; a < 2; ++a) world_.reg(inst.results[a]) = ir::word_of(centre[a]);
            return;
        }
        case Op::patch_under: return give(inst, world_.lattice.patch_under(point(inst, 0)));
        case Op::in_square: {
            const auto is_within = [&](ir::Reg part) {
                return std::abs(ir::number_of(value(part))) <= number(inst, 0);
            };
            return give(inst, std::all_of(inst.args.begin() + 1, inst.args.end(), is_within) ? 1 : 0);
        }
        case Op::neighbor_count: return give_count(inst, neighbor_count(inst));
        case Op::neighbor: return give(inst, neighbor(inst, integer(inst, 1)));

        case Op::shuffled_place:
            return give(inst, nth_of_shuffle(arg(inst, 0), inst.directions.count(), arg(inst, 1), below));
        case Op::patch_beside:
            return give(inst, world_.lattice.beside(integer(inst, 0), integer(inst, 1), integer(inst, 2)));
        case Op::declare:
        case Op::read: return give(inst, arg(inst, 0));
        case Op::assign: world_.reg(inst.variable()) = arg(inst, 1); return;
        case Op::accumulate:
            world_.reg(inst.variable()) = ir::word_of(number(inst, 0) + number(inst, 1));
            return;

        case Op::list_size: return give_count(inst, worker_.list(inst.list).size);
        case Op::list_member: return give(inst, list_member(inst.list, integer(inst, 0), inst.table));

        case Op::load: {
            const bool sees_own_store = !inst.snapshot && stored_.contains(inst.field);
            const std::int64_t slot = integer(inst, 0);
            return give(inst,
                        sees_own_store ? store_.load_spare(inst.field, slot) : store_.load(inst.field, slot));
        }
        case Op::living: return give(inst, living(inst.table, integer(inst, 0)));
        case Op::population: return give_count(inst, store_.size(inst.table) - store_.deaths(inst.table));
        case Op::table_size: return give_count(inst, store_.size(inst.table));
        case Op::table_member: {
            const bool exists = arg(inst, 0) < store_.size(inst.table);
            return give(inst, exists ? living(inst.table, integer(inst, 0)) : ir::nobody);
        }

        case Op::find_matches: {
            const std::size_t handle = matches_.find(world_, inst.field, arg(inst, 0));
            world_.reg(inst.results[1]) = ir::word_of(static_cast<double>(matches_.of(handle).size()));
            return give(inst, handle);
        }
        case Op::match_at: return give(inst, living(inst.table, matches_.of(arg(inst, 0)).at(arg(inst, 1))));
        case Op::link_run:
        case Op::link_at:
        case Op::find_link: return operate_on_links(inst);
        case Op::push_voronoi:
            for (const std::int32_t slot :
                 voronoi_neighbors(world_, inst.table, point(inst, 1), integer(inst, 0)))
                worker_.push(inst.list, {slot, inst.table.index(), 0, store_.id(inst.table, slot)});
            return;

        case Op::store:
            if (together_) return store_.store_spare(inst.field, integer(inst, 0), arg(inst, 1));
            return store_.store(inst.field, integer(inst, 0), arg(inst, 1));
        case Op::moved:
            if (!together_) update_cells(inst.table, integer(inst, 0));
            return;
        case Op::spawn:
            compute(inst);
            return update_cells(inst.table, static_cast<std::int64_t>(value(inst.result())));
        case Op::die:
            if (!together_) return world_.kill(inst.table, integer(inst, 0));
            dying_.emplace_back(inst.table, integer(inst, 0));
            return;
        case Op::output: store_.environment()[store_.layout().output(inst.output)] = arg(inst, 0); return;
        case Op::contribute: {
            const double given = number(inst, 0);
            return totals_[inst.total.index()].add({&given, 1});
        }
        default: return compute(inst);
    }
}

void Interpreter::operate_on_items(const Inst& inst) {
    const std::int64_t owner = integer(inst, 0);
    const bool is_waiting = !inst.snapshot && stored_.contains(inst.field);
    abi::Items list =
        inst.field.exists() ? store_.items(inst.field, owner, is_waiting) : worker_.items(inst.list);
    if (inst.op == Op::item_count) return give(inst, list.size);
    if (inst.op == Op::item) return give(inst, list.first[arg(inst, 1)]);

    const abi::Items before = is_waiting ? store_.items(inst.field, owner) : abi::Items{};
    gather_args(inst);
    world::change_items(worker_, inst, list,
                        std::span(before.first, before.size * program_.items_of(inst).width), args_.data());
    if (inst.field.exists()) return store_.set_items(inst.field, owner, list, is_waiting);
    worker_.items(inst.list) = list;
}

void Interpreter::operate_on_links(const Inst& inst) {
    const std::vector<LinkLists::Entry>& entries = links_.of(world_, inst.adjacency, integer(inst, 0));
    if (inst.op == Op::link_run) {
        // The interpreter has no use for the handle.
        world_.reg(inst.results[1]) = entries.size();
    } else if (inst.op == Op::link_at) {
        const LinkLists::Entry& entry = entries.at(arg(inst, 2));
        give(inst, entry.link);
        world_.reg(inst.results[1]) = entry.other;
    } else {
        const auto found = std::ranges::find(entries, integer(inst, 1), &LinkLists::Entry::other);
        give(inst, found == entries.end() ? ir::nobody : found->link);
    }
}

void Interpreter::gather_args(const Inst& inst) {
    args_.resize(std::max<std::size_t>(inst.args.size(), 3));
    std::ranges::transform(inst.args, args_.begin(), [&](ir::Reg reg) { return value(reg); });
}

void Interpreter::compute(const Inst& inst) {
    gather_args(inst);
    world::Service* service = world::service_for(inst.op);
    if (service == nullptr)
        return give(inst, calculate(inst.op, program_[inst.args.at(0)].type, args_.data()));
    std::array<Word, 6> results{};
    service(worker_, inst, args_.data(), results.data());
    for (std::size_t i = 0; i < inst.results.size(); ++i) world_.reg(inst.results[i]) = results[i];
}

void Interpreter::update_cells(ir::TableId table, std::int64_t slot) {
    for (auto& [grid, cells] : cells_) {
        if (cells.table() == table) cells.update(slot);
    }
}

Vec Interpreter::point(const Inst& inst, int first) {
    Vec parts{};
    for (int a = 0; a < program_.dimensions(); ++a) parts[a] = number(inst, first + a);
    return parts;
}

std::int64_t Interpreter::living(ir::TableId table, std::int64_t agent) const {
    return agent == ir::nobody || store_.is_dead(table, agent) ? ir::nobody : agent;
}

std::int64_t Interpreter::neighbor_count(const Inst& inst) const {
    return world_.lattice.neighborhoods()[inst.directions.bits].count;
}

std::int64_t Interpreter::neighbor(const Inst& inst, std::int64_t n) {
    if (n < 0 || n >= neighbor_count(inst)) return ir::nobody;
    return world_.lattice.neighbor(integer(inst, 0), inst.directions, static_cast<int>(n));
}

std::int64_t Interpreter::list_member(ir::ListId list, std::int64_t n, ir::TableId table) {
    if (n < 0 || n >= worker_.list(list).size) return ir::nobody;
    const abi::ListEntry& entry = worker_.entries(list)[n];
    return entry.table == table.index() ? living(table, entry.slot) : ir::nobody;
}

}  // namespace shoal::interpret
