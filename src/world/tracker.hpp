// The indexes of one breed that follow each move, birth and death, for pets that act one at a time. They
// last from stage to stage and from tick to tick, until the breed changes in a way that they are not told of.
#pragma once

#include <memory>

#include "space/chain_index.hpp"
#include "world/graveyard.hpp"
#include "world/nearest_index.hpp"

namespace shoal::world {

class Tracker {
public:
    Tracker(Store& store, ir::TableId table, const Topology& topology, Threads& threads)
        : graveyard(store, table), store_(store), table_(table), nearest_(store, table, topology, threads) {}

    // Call it as each stage starts, once the pets have been reordered, and before any search.
    void begin_stage();

    // These last at least until the next stage. The pets must be in order of id.
    const space::ChainIndex& chains(const space::Grid& patches);
    const space::StripIndex& strips(const space::Grid& grid);

    void find_nearest(const space::NearestQuery& query, std::vector<space::Found>& found) {
        nearest_.find(query, found);
    }

    // A newborn may be left unreported until its first move, if nothing else is reported before that.
    void on_move(std::int64_t slot);
    void on_birth(std::int64_t slot);
    void on_death(std::int64_t slot);

    Graveyard graveyard;

private:
    template <class Index>
    struct Kept {
        Index index;
        bool is_built = false;
        std::uint64_t last_stage = 0;   // in which it was used
        std::uint64_t last_change = 0;  // before that stage
    };

    template <class Index>
    const Index& use(Kept<Index>& kept, const space::Grid& grid);
    template <class Visit>
    void for_each_built(const Visit& visit);
    Kept<space::StripIndex>& strips_for(const space::Grid& grid);
    [[nodiscard]] bool is_current() const { return generation_ == store_.generation(table_); }

    Store& store_;
    ir::TableId table_;
    std::uint64_t generation_ = 0;
    std::uint64_t stages_ = 0;
    std::uint64_t changes_ = 0;
    std::int64_t known_rows_ = 0;

    Kept<space::ChainIndex> chains_;
    std::vector<std::unique_ptr<Kept<space::StripIndex>>> strips_;
    NearestIndex nearest_;
};

}  // namespace shoal::world
