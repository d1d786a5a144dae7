#include "world/indexes.hpp"

namespace shoal::world {

Indexes::Indexes(const ir::Program& program, Store& store, const Topology& topology, Threads& threads)
    : program_(program),
      store_(store),
      topology_(topology),
      threads_(threads),
      tables_(program.tables.size()),
      indexed_(program.grids.size()) {}

const space::CellIndex& Indexes::sort_pets(ir::TableId table, const space::Grid& grid) {
    auto& [index, version] = tables_[table].sorted;
    if (version == store_.version(table) && store_.deaths(table) == 0 && index.grid() == grid) return index;
    const auto move_rows = [&, &sorting = index](std::size_t begin, std::size_t end) {
        store_.move_rows(table, sorting.order(), begin, end);
    };
    if (store_.deaths(table) == 0 && space::CellIndex::are_scattered(grid, store_.points(table))) {
        store_.begin_reorder(table);
        index.sort_roughly(grid, store_.points(table), threads_, move_rows);
        store_.end_reorder(table, index.order(), store_.size(table));
    }

    std::vector<space::CellIndex::Column> to_fetch;
    for (const ir::FieldId field : store_.written(table))
        to_fetch.push_back({store_.column<std::byte>(field), store_.width(field)});
    store_.begin_reorder(table);
    index.build(grid, store_.points(table), threads_, move_rows, to_fetch);
    store_.end_reorder(table, index.order(), store_.population(table));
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
    auto& [order, version] = tables_[table].id_order;
    if (std::exchange(version, store_.version(table)) != store_.version(table)) {
        store_.find_id_order(table, order);
        order.push_back(0);  // for idle lanes to read when there are no pets
    }
    store_.environment()[store_.layout().id_order(table)] = abi::word_for(order.data());
}

void Indexes::build_tree(ir::TableId table) {
    auto& [tree, version] = tables_[table].tree;
    if (version != store_.version(table)) tree.build(topology_, store_.points(table), threads_);
    version = store_.version(table);
}

}  // namespace shoal::world
