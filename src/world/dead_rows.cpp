#include "world/dead_rows.hpp"

#include <bit>

namespace shoal::world {

void DeadRows::reset(std::size_t rows) {
    const std::size_t words = std::bit_ceil(rows / word_bits + 1);
    bits_.assign(words, 0);
    counts_.assign(words, 0);
    dead_ = 0;
}

void DeadRows::add(std::size_t row) {
    ++dead_;
    bits_[row / word_bits] |= std::uint64_t{1} << (row % word_bits);
    for (std::size_t entry = row / word_bits + 1; entry < counts_.size(); entry += entry & -entry)
        ++counts_[entry];
}

// Both loops halve what is left. Which half holds the row is chance, so they choose without a jump.
std::size_t DeadRows::nth_living(std::size_t n) const {
    if (n >= capacity() - dead_) return n + dead_;
    std::size_t word = 0;
    for (std::size_t half = bits_.size() / 2; half > 0; half /= 2) {
        const std::size_t living = half * word_bits - counts_[word + half];
        const auto is_later = static_cast<std::size_t>(living <= n);
        word += half * is_later;
        n -= living * is_later;
    }
    std::size_t bit = 0;
    for (std::size_t half = word_bits / 2; half > 0; half /= 2) {
        const std::size_t living = std::popcount(~bits_[word] >> bit << (word_bits - half));
        const auto is_later = static_cast<std::size_t>(living <= n);
        bit += half * is_later;
        n -= living * is_later;
    }
    return word * word_bits + bit;
}

}  // namespace shoal::world
