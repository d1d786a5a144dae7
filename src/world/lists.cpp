#include "world/lists.hpp"

namespace shoal::world {

// An idle lane may read the first entry, so even an empty list has one.
Lists::Lists(std::size_t count) : storage_(count * space::most_lanes, std::vector<abi::ListEntry>(1)) {
    headers_.reserve(storage_.size());
    for (std::vector<abi::ListEntry>& entries : storage_) headers_.push_back({entries.data(), 0, 1});
}

void Lists::grow(abi::List& list) {
    std::vector<abi::ListEntry>& entries = storage_[&list - headers_.data()];
    entries.resize(2 * entries.size() + 6);
    list.first = entries.data();
    list.capacity = std::ssize(entries);
}

}  // namespace shoal::world
