// The links of one breed, and the indexes that follow them from stage to stage.
#pragma once

#include "world/adjacency.hpp"
#include "world/pair_index.hpp"

namespace shoal::world {

class Network {
public:
    Network(const ir::Program& program, Store& store, ir::TableId links, Threads& threads);

    [[nodiscard]] LinkEnds ends(std::int64_t link) const { return ends_of(store_, columns_, link); }

    // It is built if need be, so on threads it must have been asked for before.
    Adjacency& adjacency(ir::AdjacencyId id);

    // The link between two pets, or nobody.
    std::int64_t find(ir::AdjacencyId id, std::int64_t pet, std::int64_t other);
    std::int64_t find(const LinkEnds& ends);

    // For a row that has just been added, or killed.
    void on_birth(std::int64_t link);
    void on_death(std::int64_t link);

    // For the deaths of a simultaneous block, which are not reported one by one.
    void catch_up_with_deaths();
    void remove_links_of_the_dead();

    void on_reorder(ir::TableId table, std::span<const std::int32_t> new_slots);

    // Adds links whose fields are zero. None may exist yet. `ends_at` is called on any threads.
    template <class EndsAt>
    void add_all(std::size_t count, const EndsAt& ends_at, Location where);

    // Call it after changing the table's rows in any other way.
    void rebuild();

private:
    void set_ends(std::int64_t link, const LinkEnds& ends);
    void drop_indexes();

    Store& store_;
    Threads& threads_;
    ir::TableId table_;
    const ir::LinkColumns& columns_;
    ir::FieldId dead_;
    std::vector<std::pair<ir::AdjacencyId, Adjacency>> adjacencies_;
    PairIndex pairs_;
    std::size_t known_deaths_ = 0;
};

inline void Network::set_ends(std::int64_t link, const LinkEnds& ends) {
    for (int end = 0; end < 2; ++end) {
        for (ir::FieldId column = columns_.ends[end]; const ir::TableId breed : columns_.breeds[end]) {
            store_.column<std::int32_t>(column)[link] =
                breed == ends[end].breed ? ends[end].slot : ir::nobody;
            column = column.plus(1);
        }
    }
}

template <class EndsAt>
void Network::add_all(std::size_t count, const EndsAt& ends_at, Location where) {
    const std::size_t first = store_.size(table_);
    store_.add_blank_pets(table_, store_.reserve_ids(table_, static_cast<double>(count), where), count,
                          where);
    threads_.for_ranges(count, rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t n = begin; n < end; ++n) set_ends(static_cast<std::int64_t>(first + n), ends_at(n));
    });
    rebuild();
}

}  // namespace shoal::world
