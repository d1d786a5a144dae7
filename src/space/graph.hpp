// An undirected graph whose nodes are numbered from 0.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace shoal::space {

class Graph {
public:
    // Each edge must be given at both of its nodes. Repeats count once.
    void add_node(std::span<std::int32_t> neighbors) {
        std::ranges::sort(neighbors);
        std::ranges::unique_copy(neighbors, std::back_inserter(neighbors_));
        starts_.push_back(neighbors_.size());
    }

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

    // In ascending order.
    [[nodiscard]] std::span<const std::int32_t> neighbors(std::size_t node) const {
        return std::span(neighbors_).subspan(starts_[node], starts_[node + 1] - starts_[node]);
    }

private:
    std::vector<std::size_t> starts_{0};
    std::vector<std::int32_t> neighbors_;
};

}  // namespace shoal::space
