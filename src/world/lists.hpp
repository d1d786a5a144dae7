// A thread's lists of agents, one for each list of the program and each lane.
#pragma once

#include <vector>

#include "abi/abi.hpp"

namespace shoal::world {

class Lists {
public:
    explicit Lists(std::size_t count);

    [[nodiscard]] abi::List* headers() { return headers_.data(); }
    [[nodiscard]] abi::List& header(ir::ListId list, int lane) {
        return headers_[list.index() * space::most_lanes + lane];
    }

    void push(abi::List& list, const abi::ListEntry& entry) {
        if (list.size == list.capacity) grow(list);
        list.first[list.size++] = entry;
    }

    // Whether the list has an entry for that agent.
    bool has(abi::List& list, std::int32_t table, std::int32_t slot);

private:
    void grow(abi::List& list);

    std::vector<abi::List> headers_;
    std::vector<std::vector<abi::ListEntry>> storage_;
    std::vector<std::vector<std::uint64_t>> hash_sets_;  // with open addressing
};

}  // namespace shoal::world
