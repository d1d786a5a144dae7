// The indexes over a world's pets. Each is kept for as long as its pets stay as they were.
#pragma once

#include <memory>

#include "space/cell_index.hpp"
#include "space/chain_index.hpp"
#include "space/strip_index.hpp"
#include "space/tree.hpp"
#include "world/store.hpp"

namespace shoal::world {

class Indexes {
public:
    Indexes(const ir::Program& program, Store& store, const Topology& topology, Threads& threads);

    // For pets that act in turn: an index that tracks moves and births until stop_tracking().
    void track(ir::GridId need, const space::Grid& grid);
    void stop_tracking();
    void on_move(ir::TableId table, std::int64_t slot);
    void on_birth(ir::TableId table, std::int64_t slot);
    [[nodiscard]] const space::MovingIndex& moving(ir::GridId need) const { return *moving_[need]; }

    // For simultaneous blocks. sort_pets() reorders the pets themselves, so that a rank in the
    // index is a slot; index_pets() does not.
    const space::CellIndex& sort_pets(ir::TableId table, const space::Grid& grid);
    const space::CellIndex& index_pets(ir::GridId need, const space::Grid& grid);
    void publish_id_order(ir::TableId table);

    // Sorts many pets now and then, so that those that run together find their patches in cache.
    void keep_near_patches(ir::TableId table);

    // For searches for the nearest, among pets that stay put until drop_trees().
    void build_tree(ir::TableId table);
    void drop_trees();
    [[nodiscard]] const space::Tree* tree(ir::TableId table) const;

private:
    template <class Index>
    struct Kept {
        Index index;
        std::uint64_t version = 0;
        bool in_use = false;
    };

    struct OfTable {
        std::vector<std::unique_ptr<Kept<space::StripIndex>>> strips;
        Kept<space::ChainIndex> chains;
        std::vector<space::MovingIndex*> tracking;
        Kept<space::CellIndex> sorted;
        Kept<space::Tree> tree;
        Kept<std::vector<std::uint32_t>> id_order;
        std::uint64_t visits_to_patches = 0;
    };

    space::MovingIndex& choose_moving(ir::GridId need, const space::Grid& grid);
    template <class Index>
    Index& use(Kept<Index>& kept, ir::TableId table, const space::Grid& grid);

    const ir::Program& program_;
    Store& store_;
    const Topology& topology_;
    Threads& threads_;
    ir::IdVector<ir::TableId, OfTable> tables_;
    ir::IdVector<ir::GridId, const space::MovingIndex*> moving_;
    ir::IdVector<ir::GridId, std::unique_ptr<space::CellIndex>> indexed_;
};

}  // namespace shoal::world
