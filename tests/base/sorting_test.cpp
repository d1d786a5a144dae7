// The sorts that run on threads, held to the standard library's.
#include <gtest/gtest.h>

#include "base/key_sort.hpp"
#include "base/merged_runs.hpp"
#include "base/mix.hpp"

namespace shoal::test {
namespace {

using Items = std::vector<std::size_t>;

Items first_numbers(std::size_t count) {
    Items items(count);
    std::iota(items.begin(), items.end(), 0);
    return items;
}

TEST(MergedRuns, AreWhatAStableSortGivesOrElseTooMany) {
    using Item = std::pair<int, int>;
    const std::vector<Item> first{{4, 0}, {4, 1}, {5, 2}, {0, 3}, {1, 4}, {4, 5}};
    const std::vector<Item> second{{2, 6}, {3, 7}, {4, 8}, {9, 9}};
    const std::vector<std::span<const Item>> lists{first, second};

    EXPECT_FALSE(merged_runs(std::span(lists), &Item::first, 5).has_value());

    std::vector<Item> merged;
    for (const auto piece : merged_runs(std::span(lists), &Item::first, 7).value_or(lists))
        merged.insert(merged.end(), piece.begin(), piece.end());
    std::vector<Item> expected = first;
    expected.insert(expected.end(), second.begin(), second.end());
    std::ranges::sort(expected);
    EXPECT_EQ(merged, expected);
}

TEST(SortByKey, IsStableForKeysThatAreEqualCloseOrFarApart) {
    const TaskSizeLimit limit(37);
    Threads threads(3);
    for (const std::size_t size : {0, 1, 36, 37, 38, 5000}) {
        for (const std::uint64_t range : {1ULL, 7ULL, 5000ULL, 1ULL << 53}) {
            const auto key_of = [&](std::size_t item) {
                return static_cast<std::int64_t>(1000 + below(mix(range, item), range));
            };
            Items expected = first_numbers(size);
            std::ranges::sort(expected, {}, [&](std::size_t item) { return std::pair(key_of(item), item); });
            Items sorted(size);
            sort_by_key(threads, size, sorted.data(), std::identity(), key_of);
            EXPECT_EQ(sorted, expected) << size << " items, " << range << " keys";
        }
    }
}

TEST(AppendIf, KeepsTheOrderAndWhatWasThere) {
    const TaskSizeLimit limit(37);
    Threads threads(3);
    for (const std::size_t size : {0, 1, 37, 5000}) {
        for (const std::uint64_t kept_in_ten : {0, 3, 10}) {
            const auto is_kept = [&](std::size_t item) { return below(mix(size, item), 10) < kept_in_ten; };
            Items expected{99};
            std::ranges::copy_if(first_numbers(size), std::back_inserter(expected), is_kept);
            Items appended{99};
            append_if(threads, size, appended, is_kept, std::identity());
            EXPECT_EQ(appended, expected) << size << " items, " << kept_in_ten << " in ten kept";
        }
    }
}

}  // namespace
}  // namespace shoal::test
