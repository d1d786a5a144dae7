// Finds the link between two pets in constant time, however many links they have. It is a hash table that
// goes by the pets' ids, so reordering them does not spoil it.
#pragma once

#include <mutex>

#include "world/link_ends.hpp"

namespace shoal::world {

class PairIndex {
public:
    PairIndex(const ir::Program& program, const Store& store, ir::TableId links)
        : store_(store), table_(links), columns_(program[links].link) {}

    // The first search builds it. Any threads may search at once.
    std::int64_t find(const LinkEnds& ends);

    void add(std::int64_t link);
    void drop() { is_built_ = false; }

private:
    void build();
    void insert(std::int64_t link);
    [[nodiscard]] std::size_t first_bucket(const LinkEnds& ends) const;

    const Store& store_;
    ir::TableId table_;
    const ir::LinkColumns& columns_;
    std::atomic<bool> is_built_ = false;
    std::mutex building_;
    std::vector<std::int32_t> buckets_;  // dead links stay in them
    std::size_t filled_ = 0;
};

}  // namespace shoal::world
