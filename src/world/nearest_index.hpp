// Finds the nearest pets of one breed while they act in turn. A grid follows their changes cheaply, but is
// slow where pets are clumped or far away. Once it has wasted the time that a tree takes to build, a tree
// takes over, until a pet moves or is born.
#pragma once

#include "space/strip_index.hpp"
#include "space/tree.hpp"
#include "space/widening_search.hpp"
#include "world/store.hpp"

namespace shoal::world {

class NearestIndex {
public:
    NearestIndex(const Store& store, ir::TableId table, const Topology& topology, Threads& threads)
        : store_(store), table_(table), topology_(topology), threads_(threads) {}

    void find(const space::NearestQuery& query, std::vector<space::Found>& found);

    [[nodiscard]] bool is_built() const { return has_grid_; }
    void drop() { has_grid_ = has_tree_ = false; }

    // Only while it is built.
    void on_move(std::uint32_t slot, const Vec& position);
    void on_birth(const Vec& position);
    void on_death(std::uint32_t slot);

private:
    void build_grid();
    void count_change();

    const Store& store_;
    ir::TableId table_;
    const Topology& topology_;
    Threads& threads_;

    space::StripIndex grid_;
    space::Candidates candidates_;
    bool has_grid_ = false;
    std::size_t built_for_ = 0;  // the population
    std::size_t changes_ = 0;
    std::size_t wasted_ = 0;  // in cells and candidates

    space::Tree tree_;
    bool has_tree_ = false;
};

}  // namespace shoal::world
