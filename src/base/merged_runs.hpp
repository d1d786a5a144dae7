// Puts lists in order without moving their items, if they are made of a few ascending runs.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <vector>

namespace shoal {

// Pieces of the lists, which end to end are what a stable sort of the joined lists would give. There are none
// if it would take more than `most`.
template <class T, class Key>
std::optional<std::vector<std::span<const T>>> merged_runs(std::span<const std::span<const T>> lists,
                                                           Key T::* key, std::size_t most) {
    std::vector<std::span<const T>> runs;
    std::set<std::pair<Key, std::size_t>> fronts;  // of each run, its first key and its number
    for (std::span<const T> rest : lists) {
        while (!rest.empty()) {
            if (runs.size() == most) return std::nullopt;
            const auto end = std::ranges::is_sorted_until(rest, {}, key);
            fronts.emplace(rest.front().*key, runs.size());
            runs.emplace_back(rest.begin(), end);
            rest = {end, rest.end()};
        }
    }

    std::vector<std::span<const T>> pieces;
    while (!fronts.empty()) {
        if (pieces.size() == most) return std::nullopt;
        const std::size_t lowest = fronts.extract(fronts.begin()).value().second;
        std::span<const T>& run = runs[lowest];
        const auto end = std::ranges::partition_point(run, [&](const T& item) {
            return fronts.empty() || std::pair(item.*key, lowest) < *fronts.begin();
        });
        pieces.emplace_back(run.begin(), end);
        run = {end, run.end()};
        if (!run.empty()) fronts.emplace(run.front().*key, lowest);
    }
    return pieces;
}

}  // namespace shoal
