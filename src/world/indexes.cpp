#include "world/indexes.hpp"

namespace shoal::world {

Indexes::Indexes(const ir::Program& program, Store& store, const Topology& topology, Threads& threads)
    : program_(program),
      store_(store),
      topology_(topology),
      threads_(threads),
      tables_(program.tables.size()),
      moving_(program.grids.size()),
      indexed_(program.grids.size()) {}

template <class Index>
Index& Indexes::use(Kept<Index>& kept, ir::TableId table, const space::Grid& grid) {
    if (kept.version != store_.version(table) || !(kept.index.grid() == grid)) {
        kept.index.build(grid, store_.points(table));
        kept.version = store_.version(table);
    }
    if (!std::exchange(kept.in_use, true)) tables_[table].tracking.push_back(&kept.index);
    return kept.index;
}

space::MovingIndex& Indexes::choose_moving(ir::GridId need, const space::Grid& grid) {
    const ir::TableId table = program_[need].table;
    OfTable& of = tables_[table];
    if (grid.cells_are_patches()) {
        if (program_[need].by_patch) return use(of.chains, table, grid);
        // Chains suit a radius search only while each pet is alone on its patch. If strips exist, that has
        // failed before, and it is not tried again.
        if (of.strips.empty() && use(of.chains, table, grid).is_one_per_patch()) return of.chains.index;
    }
    Kept<space::StripIndex>* idle = nullptr;
    for (const auto& kept : of.strips) {
        if (kept->version == store_.version(table) && kept->index.grid() == grid)
            return use(*kept, table, grid);
        if (!kept->in_use) idle = kept.get();
    }
    if (idle == nullptr) idle = of.strips.emplace_back(std::make_unique<Kept<space::StripIndex>>()).get();
    return use(*idle, table, grid);
}

void Indexes::track(ir::GridId need, const space::Grid& grid) {
    moving_[need] = &choose_moving(need, grid);
    store_.environment()[store_.layout().index(need)] = reinterpret_cast<Word>(&moving_[need]->view());
}

void Indexes::stop_tracking() {
    for (const ir::TableId table : program_.breeds) {
        const auto release = [&](auto& kept) {
            if (std::exchange(kept.in_use, false)) kept.version = store_.version(table);
        };
        OfTable& of = tables_[table];
        of.tracking.clear();
        release(of.chains);
        for (const auto& kept : of.strips) release(*kept);
    }
}

void Indexes::on_move(ir::TableId table, std::int64_t slot) {
    store_.touch(table);
    for (space::MovingIndex* index : tables_[table].tracking) {
        index->move(static_cast<std::uint32_t>(slot), store_.position(table, slot));
    }
}

void Indexes::on_birth(ir::TableId table, std::int64_t slot) {
    for (space::MovingIndex* index : tables_[table].tracking) index->add(store_.position(table, slot));
}

const space::CellIndex& Indexes::sort_pets(ir::TableId table, const space::Grid& grid) {
    auto& [index, version, in_use] = tables_[table].sorted;
    if (version == store_.version(table) && index.grid() == grid) return index;
    const space::CellIndex& sorting = index;
    store_.begin_reorder(table);
    index.build(grid, store_.points(table), threads_, [&](std::size_t begin, std::size_t end) {
        store_.move_rows(table, sorting.order(), begin, end);
    });
    store_.end_reorder(table, index.order(), store_.size(table));
    version = store_.version(table);
    return index;
}

void Indexes::keep_near_patches(ir::TableId table) {
    constexpr std::size_t too_many_for_cache = 100'000;
    constexpr std::uint64_t visits_per_sort = 32;
    if (std::min(store_.size(table), store_.size(ir::patch_table)) < too_many_for_cache) return;
    if (tables_[table].visits_to_patches++ % visits_per_sort != 0) return;
    sort_pets(table, {topology_, {.radius = 1, .population = store_.size(table)}, store_.points(table)});
}

const space::CellIndex& Indexes::index_pets(ir::GridId need, const space::Grid& grid) {
    if (!indexed_[need]) indexed_[need] = std::make_unique<space::CellIndex>();
    space::CellIndex& index = *indexed_[need];
    index.build(grid, store_.points(program_[need].table), threads_);
    return index;
}

void Indexes::publish_id_order(ir::TableId table) {
    auto& [order, version, in_use] = tables_[table].id_order;
    if (std::exchange(version, store_.version(table)) != store_.version(table)) {
        store_.find_id_order(table, order);
        order.push_back(0);  // for idle lanes to read when there are no pets
    }
    store_.environment()[store_.layout().id_order(table)] = reinterpret_cast<Word>(order.data());
}

void Indexes::build_tree(ir::TableId table) {
    auto& [tree, version, in_use] = tables_[table].tree;
    if (version != store_.version(table)) tree.build(topology_, store_.points(table), threads_);
    version = store_.version(table);
    in_use = true;
}

void Indexes::drop_trees() {
    for (OfTable& of : tables_) of.tree.in_use = false;
}

const space::Tree* Indexes::tree(ir::TableId table) const {
    return tables_[table].tree.in_use ? &tables_[table].tree.index : nullptr;
}

}  // namespace shoal::world
