// The agents of a table, grouped by the value of one field.
#pragma once

#include <atomic>
#include <mutex>

#include "world/store.hpp"

namespace shoal::world {

class MatchIndex {
public:
    // The next search builds it anew.
    void drop() { is_built_ = false; }

    // The slots of those whose field has that value, in order of id. Any thread may ask.
    std::span<const std::int32_t> find(const Store& store, const ir::Field& about, ir::FieldId field,
                                       Word value);

private:
    struct Group {
        std::uint32_t end;  // in `slots_`
        std::uint32_t size;
    };

    void build(const Store& store, const ir::Field& about, ir::FieldId field);

    // These find each agent's place among the groups, and the size of each group.
    bool count_by_value(const Store& store, const ir::Field& about, ir::FieldId field);
    void count_by_hash(const Store& store, const ir::Field& about, ir::FieldId field);

    [[nodiscard]] std::size_t hashed_place(Word key) const;
    void grow_hash_table();

    std::mutex building_;
    std::atomic<bool> is_built_ = false;
    // By value, or a hash table with open addressing in which an empty group is unused.
    std::vector<Group> groups_;
    std::vector<Word> hashed_keys_;  // beside the groups of a hash table, and otherwise empty
    std::vector<std::int32_t> slots_;
    Scratch<std::uint32_t> id_order_;
    Scratch<std::uint32_t> places_;  // of each agent's group, in order of id
};

}  // namespace shoal::world
