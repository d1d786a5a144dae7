// Which rows of a table are dead, so that the nth living one is found without removing the others.
#pragma once

#include <cstdint>
#include <vector>

namespace shoal::world {

// Each operation takes O(log n).
class DeadRows {
public:
    // No row is dead, and there is room for at least that many.
    void reset(std::size_t rows);

    [[nodiscard]] std::size_t capacity() const { return bits_.size() * word_bits; }
    void add(std::size_t row);

    // The rows beyond the capacity count as living.
    [[nodiscard]] std::size_t nth_living(std::size_t n) const;

private:
    static constexpr std::size_t word_bits = 64;

    std::vector<std::uint64_t> bits_;  // a power of two of them

    // A Fenwick tree over those words: entry i counts the dead in the `i & -i` words before word i.
    std::vector<std::uint32_t> counts_;
    std::size_t dead_ = 0;
};

}  // namespace shoal::world
