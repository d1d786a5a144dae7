#include "world/match_index.hpp"

#include "base/mix.hpp"

namespace shoal::world {
namespace {

constexpr std::size_t fewest_places = 16;

// Adding 0 turns -0 into 0, which it equals.
Word key_of(const ir::Field& about, Word value) {
    return about.type == ir::Type::number ? ir::word_of(ir::number_of(value) + 0.0) : value;
}

// A value as a place in an array, if it is whole and below the limit. Otherwise the limit.
std::size_t as_place(const ir::Field& about, Word value, std::size_t limit) {
    if (about.type != ir::Type::number) return std::min<std::size_t>(value, limit);
    const double number = ir::number_of(value);
    const bool fits = number >= 0 && number < static_cast<double>(limit);
    if (!fits) return limit;
    const auto whole = static_cast<std::int64_t>(number);
    return static_cast<double>(whole) == number ? whole : limit;
}

}  // namespace

std::span<const std::int32_t> MatchIndex::find(const Store& store, const ir::Field& about, ir::FieldId field,
                                               Word value) {
    if (!is_built_.load(std::memory_order_acquire)) {
        const std::lock_guard lock(building_);
        if (!is_built_) build(store, about, field);
        is_built_ = true;
    }
    const Group& group = groups_[hashed_keys_.empty() ? as_place(about, value, groups_.size() - 1)
                                                      : hashed_place(key_of(about, value))];
    return {slots_.data() + group.end - group.size, group.size};
}

std::size_t MatchIndex::hashed_place(Word key) const {
    std::size_t place = below(mix(key, 0), groups_.size());
    while (groups_[place].size > 0 && hashed_keys_[place] != key) place = (place + 1) & (groups_.size() - 1);
    return place;
}

// Most fields that are matched number their groups from 0, and need no hashing. The last group stays empty.
bool MatchIndex::count_by_value(const Store& store, const ir::Field& about, ir::FieldId field) {
    const std::size_t limit = 2 * places_.size() + fewest_places;
    std::size_t most = 0;
    for (std::size_t n = 0; n < places_.size(); ++n) {
        const std::size_t place = as_place(about, store.load(field, id_order_[n]), limit);
        if (place == limit) return false;
        places_[n] = static_cast<std::uint32_t>(place);
        most = std::max(most, place);
    }
    hashed_keys_.clear();
    groups_.assign(most + 2, {});
    for (const std::uint32_t place : places_) ++groups_[place].size;
    return true;
}

void MatchIndex::count_by_hash(const Store& store, const ir::Field& about, ir::FieldId field) {
    const auto key_at = [&](std::size_t n) { return key_of(about, store.load(field, id_order_[n])); };
    groups_.assign(fewest_places, {});
    hashed_keys_.resize(fewest_places);
    std::size_t used = 0;
    for (std::size_t n = 0; n < places_.size(); ++n) {
        const std::size_t place = hashed_place(key_at(n));
        hashed_keys_[place] = key_at(n);
        if (groups_[place].size++ == 0 && 2 * ++used > groups_.size()) grow_hash_table();
    }
    for (std::size_t n = 0; n < places_.size(); ++n)
        places_[n] = static_cast<std::uint32_t>(hashed_place(key_at(n)));
}

void MatchIndex::grow_hash_table() {
    const std::size_t size = 4 * groups_.size();
    const std::vector<Group> old_groups = std::exchange(groups_, std::vector<Group>(size));
    const std::vector<Word> old_keys = std::exchange(hashed_keys_, std::vector<Word>(size));
    for (std::size_t n = 0; n < old_groups.size(); ++n) {
        if (old_groups[n].size == 0) continue;
        const std::size_t place = hashed_place(old_keys[n]);
        groups_[place] = old_groups[n];
        hashed_keys_[place] = old_keys[n];
    }
}

// A counting sort. Each group's end starts at its beginning, and moves up as the group is filled.
void MatchIndex::build(const Store& store, const ir::Field& about, ir::FieldId field) {
    store.find_id_order(about.table, id_order_);
    places_.resize(id_order_.size());
    if (!count_by_value(store, about, field)) count_by_hash(store, about, field);
    std::uint32_t begin = 0;
    for (Group& group : groups_) group.end = std::exchange(begin, begin + group.size);

    slots_.resize(id_order_.size() + 1);  // an idle lane may read the first of an empty group
    for (std::size_t n = 0; n < places_.size(); ++n)
        slots_[groups_[places_[n]].end++] = static_cast<std::int32_t>(id_order_[n]);
}

}  // namespace shoal::world
