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
        Word key;
        std::uint32_t end;  // in `slots_`
        std::uint32_t size;
    };

    void build(const Store& store, const ir::Field& about, ir::FieldId field);
    Group& group_for(Word key);
    void make_room_for_groups();

    std::mutex building_;
    std::atomic<bool> is_built_ = false;
    std::vector<Group> groups_;  // a hash table with open addressing, in which an empty group is unused
    std::vector<std::int32_t> slots_;
    Scratch<std::uint32_t> id_order_;
};

}  // namespace shoal::world
