#include "world/dead_rows.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "base/mix.hpp"

namespace shoal::test {
namespace {

TEST(DeadRows, FindsEachLivingRowAfterEachDeath) {
    constexpr std::size_t born_later = 70;
    for (const std::size_t rows : {1, 63, 64, 65, 300}) {
        world::DeadRows dead;
        dead.reset(rows);
        std::vector<std::size_t> living(dead.capacity() + born_later);
        std::iota(living.begin(), living.end(), 0);
        for (std::size_t left = rows; left > 0; --left) {
            const auto victim = living.begin() + static_cast<std::ptrdiff_t>(below(mix(rows, left), left));
            dead.add(*victim);
            living.erase(victim);
            for (std::size_t n = 0; n < living.size(); ++n) ASSERT_EQ(dead.nth_living(n), living[n]) << rows;
        }
    }
}

}  // namespace
}  // namespace shoal::test
