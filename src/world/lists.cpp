#include "world/lists.hpp"

#include <algorithm>
#include <bit>

#include "base/mix.hpp"

namespace shoal::world {
namespace {

constexpr std::uint64_t unused = UINT64_MAX;

std::uint64_t key_of(std::int32_t table, std::int32_t slot) {
    return static_cast<std::uint64_t>(table) << 32 | static_cast<std::uint32_t>(slot);
}

// Where a key is, or would go.
std::uint64_t& place_of(std::vector<std::uint64_t>& set, std::uint64_t key) {
    std::size_t place = below(key * SplitMix::gamma, set.size());
    while (set[place] != key && set[place] != unused) place = (place + 1) & (set.size() - 1);
    return set[place];
}

}  // namespace

// An idle lane may read the first entry, so even an empty list has one.
Lists::Lists(std::size_t count)
    : storage_(count * space::most_lanes, std::vector<abi::ListEntry>(1)), hash_sets_(storage_.size()) {
    headers_.reserve(storage_.size());
    for (std::vector<abi::ListEntry>& entries : storage_) headers_.push_back({entries.data(), 0, 1, 0});
}

bool Lists::has(abi::List& list, std::int32_t table, std::int32_t slot) {
    constexpr std::int64_t longest_to_scan = 16;
    const std::uint64_t key = key_of(table, slot);
    const auto key_at = [](const abi::ListEntry& entry) { return key_of(entry.table, entry.slot); };
    const std::span entries(list.first, list.size);
    if (list.size <= longest_to_scan) return std::ranges::count(entries, key, key_at) > 0;

    std::vector<std::uint64_t>& set = hash_sets_[&list - headers_.data()];
    if (list.hashed == 0 || set.size() < 2 * entries.size()) {
        set.assign(std::bit_ceil(4 * entries.size()), unused);
        list.hashed = 0;
    }
    for (const abi::ListEntry& entry : entries.subspan(list.hashed))
        place_of(set, key_at(entry)) = key_at(entry);
    list.hashed = list.size;
    return place_of(set, key) == key;
}

void Lists::grow(abi::List& list) {
    std::vector<abi::ListEntry>& entries = storage_[&list - headers_.data()];
    entries.resize(2 * entries.size() + 6);
    list.first = entries.data();
    list.capacity = std::ssize(entries);
}

}  // namespace shoal::world
