// The indexes for simultaneous blocks. Each is kept for as long as its pets stay as they were.
#pragma once

#include <memory>

#include "space/cell_index.hpp"
#include "space/tree.hpp"
#include "world/store.hpp"

namespace shoal::world {

class Indexes {
public:
    Indexes(const ir::Program& program, Store& store, const Topology& topology, Threads& threads);

    // sort_pets() reorders the pets themselves, so that a rank in the index is a slot. index_pets() does not.
    const space::CellIndex& sort_pets(ir::TableId table, const space::Grid& grid);
    const space::CellIndex& index_pets(ir::GridId need, const space::Grid& grid);
    void publish_id_order(ir::TableId table);
    [[nodiscard]] std::span<const std::uint32_t> id_order(ir::TableId table) const {
        return tables_[table].id_order.index;
    }

    // Sorts many pets now and then, so that those that run together find their patches in cache.
    void keep_near_patches(ir::TableId table);

    // For searches for the nearest.
    void build_tree(ir::TableId table);
    [[nodiscard]] const space::Tree& tree(ir::TableId table) const { return tables_[table].tree.index; }

private:
    template <class Index>
    struct Kept {
        Index index;
        std::uint64_t version = 0;
    };

    struct OfTable {
        Kept<space::CellIndex> sorted;
        Kept<space::Tree> tree;
        Kept<Scratch<std::uint32_t>> id_order;
        std::uint64_t visits_to_patches = 0;
    };

    const ir::Program& program_;
    Store& store_;
    const Topology& topology_;
    Threads& threads_;
    ir::IdVector<ir::TableId, OfTable> tables_;
    ir::IdVector<ir::GridId, std::unique_ptr<space::CellIndex>> indexed_;
};

}  // namespace shoal::world
