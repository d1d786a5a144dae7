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

    // The grid that a need gets now, with `coming` more pets about to be made.
    [[nodiscard]] space::Grid choose_grid(int need, double coming = 0) const;

    // For pets that act in turn: an index that follows moves and births until stop_following().
    void follow(int need, const space::Grid& grid);
    void stop_following();
    void on_move(int table, std::int64_t slot);
    void on_birth(int table, std::int64_t slot);
    [[nodiscard]] const space::MovingIndex& moving(int need) const { return *moving_[need]; }

    // For pets that look all at once. sort_pets() reorders the pets themselves, so that a place in the
    // index is a slot; index_pets() leaves them be.
    const space::CellIndex& sort_pets(int table, const space::Grid& grid);
    const space::CellIndex& index_pets(int need, const space::Grid& grid);
    void publish_id_order(int table);

    // Sorts many pets now and then, so that those that run together find their patches in cache.
    void keep_near_patches(int table);

    // For searches for the nearest, among pets that stay put until drop_trees().
    void plant_tree(int table);
    void drop_trees();
    [[nodiscard]] const space::Tree* tree(int table) const;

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
        std::vector<space::MovingIndex*> following;
        Kept<space::CellIndex> sorted;
        Kept<space::Tree> tree;
        Kept<std::vector<std::uint32_t>> id_order;
        std::uint64_t visits_to_patches = 0;
    };

    space::MovingIndex& choose_moving(int need, const space::Grid& grid);
    template <class Index>
    Index& use(Kept<Index>& kept, int table, const space::Grid& grid);

    const ir::Program& program_;
    Store& store_;
    const Topology& topology_;
    Threads& threads_;
    std::vector<OfTable> tables_;
    std::vector<const space::MovingIndex*> moving_;           // by need
    std::vector<std::unique_ptr<space::CellIndex>> indexed_;  // by need
};

}  // namespace shoal::world
