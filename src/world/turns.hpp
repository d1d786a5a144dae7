// The members of an ask, in the order in which they take their turns.
#pragma once

#include "abi/abi.hpp"
#include "world/console.hpp"
#include "world/store.hpp"

namespace shoal::world {

class Turns {
public:
    Turns(const ir::Program& program, const Store& store, Threads& threads)
        : program_(program), store_(store), threads_(threads) {}

    // In a simultaneous ask only errors can tell the order, which is that of rank_of(). The turns
    // last until the next call.
    std::span<const abi::Turn> of(const ir::Inst& ask, Word key);

    [[nodiscard]] TurnRank rank_of(ir::TableId table, std::int64_t slot) const {
        // Pets share their ids across breeds, and so do links.
        const ir::Table& about = program_[table];
        const ir::TableId group = about.is_links() ? program_.link_breeds.front() : table;
        return {about.is_breed() ? 0 : group.index(), store_.id(table, slot)};
    }

private:
    void add_members(const ir::Inst& part);
    void shuffle(Word key);
    void sort_by_id();

    const ir::Program& program_;
    const Store& store_;
    Threads& threads_;
    Scratch<abi::Turn> turns_;
    Scratch<abi::Turn> spare_;
    Scratch<std::uint32_t> id_order_;
};

}  // namespace shoal::world
