// The dead of one breed. Removing them moves every row, so they are left to lie until that is worth it.
// No result depends on when it happens.
#pragma once

#include "world/dead_rows.hpp"
#include "world/store.hpp"

namespace shoal::world {

class Graveyard {
public:
    Graveyard(Store& store, ir::TableId table) : store_(store), table_(table) {}

    // For the start of a stage that runs one agent at a time, and may pick pets of this breed at random.
    void begin_stage(bool picks);

    void on_death(std::int64_t slot);

    // The slot of the nth pet, among those that were alive as the stage began or were born since.
    [[nodiscard]] std::int64_t nth_member(std::int64_t n) {
        ++lookups_;
        return static_cast<std::int64_t>(rows_.nth_living(n));
    }

private:
    void forget_the_buried();
    [[nodiscard]] bool can_list_the_dead() const;
    void list_the_dead();

    Store& store_;
    ir::TableId table_;
    std::uint64_t burials_ = 0;
    DeadRows rows_;
    std::size_t listed_ = 0;             // in `rows_`
    std::vector<std::uint32_t> recent_;  // the other dead
    std::size_t lookups_ = 0;
};

}  // namespace shoal::world
