// The sorts that run on threads, held to the standard library's.
#include <gtest/gtest.h>

#include "base/key_sort.hpp"
#include "base/mix.hpp"

namespace shoal::test {
namespace {

using Items = std::vector<std::size_t>;

Items first_numbers(std::size_t count) {
    Items items(count);
    std::iota(items.begin(), items.end(), 0);
    return items;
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
