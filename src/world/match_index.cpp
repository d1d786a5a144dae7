#include "world/match_index.hpp"

#include "base/mix.hpp"

namespace shoal::world {
namespace {

// Adding 0 turns -0 into 0, which it equals.
Word key_of(const ir::Field& about, Word value) {
    return about.type == ir::Type::number ? ir::word_of(ir::number_of(value) + 0.0) : value;
}

}  // namespace

std::span<const std::int32_t> MatchIndex::find(const Store& store, const ir::Field& about, ir::FieldId field,
                                               Word value) {
    if (!is_built_.load(std::memory_order_acquire)) {
        const std::lock_guard lock(building_);
        if (!is_built_) build(store, about, field);
        is_built_ = true;
    }
    const Group& group = group_for(key_of(about, value));
    return {slots_.data() + group.end - group.size, group.size};
}

MatchIndex::Group& MatchIndex::group_for(Word key) {
    std::size_t place = below(mix(key, 0), groups_.size());
    while (groups_[place].size > 0 && groups_[place].key != key) place = (place + 1) & (groups_.size() - 1);
    return groups_[place];
}

void MatchIndex::make_room_for_groups() {
    const std::vector<Group> old = std::exchange(groups_, std::vector<Group>(4 * groups_.size()));
    for (const Group& group : old) {
        if (group.size > 0) group_for(group.key) = group;
    }
}

// A counting sort. Each group's end starts at its beginning, and moves up as the group is filled.
void MatchIndex::build(const Store& store, const ir::Field& about, ir::FieldId field) {
    constexpr std::size_t fewest_places = 16;
    store.find_id_order(about.table, id_order_);
    groups_.assign(fewest_places, {});
    std::size_t used = 0;
    for (std::int64_t slot = 0; slot < std::ssize(id_order_); ++slot) {
        const Word key = key_of(about, store.load(field, slot));
        Group& group = group_for(key);
        group.key = key;
        if (group.size++ == 0 && 2 * ++used > groups_.size()) make_room_for_groups();
    }
    std::uint32_t begin = 0;
    for (Group& group : groups_) group.end = std::exchange(begin, begin + group.size);

    slots_.resize(id_order_.size() + 1);  // an idle lane may read the first of an empty group
    for (const std::uint32_t slot : id_order_)
        slots_[group_for(key_of(about, store.load(field, slot))).end++] = static_cast<std::int32_t>(slot);
}

}  // namespace shoal::world
