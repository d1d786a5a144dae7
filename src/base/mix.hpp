// Keyed draws. A draw is a pure function of its key, so it is the same on any thread or lane.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/result_constants.hpp"

namespace shoal {

// Output number `counter` of the SplitMix64 stream that starts at `key`. `Integer` is an unsigned 64-bit
// integer, or a value of generated code.
template <class Integer>
constexpr Integer split_mix(Integer key, Integer counter) {
    Integer bits = key + (counter + 1) * SplitMix::gamma;
    bits = (bits ^ (bits >> SplitMix::first_shift)) * SplitMix::first_factor;
    bits = (bits ^ (bits >> SplitMix::second_shift)) * SplitMix::second_factor;
    return bits ^ (bits >> SplitMix::last_shift);
}

constexpr std::uint64_t mix(std::uint64_t key, std::uint64_t counter) {
    return split_mix(key, counter);
}

// The bits of a number that is uniform in [1, 2).
template <class Integer>
constexpr Integer one_to_two(Integer key) {
    return (key >> (64 - SplitMix::fraction_bits)) | std::bit_cast<std::uint64_t>(1.0);
}

// Uniform in [0, 1).
constexpr double fraction_of(std::uint64_t key) {
    return std::bit_cast<double>(one_to_two(key)) - 1;
}

// Uniform in [0, bound).
constexpr std::uint64_t below(std::uint64_t bits, std::uint64_t bound) {
#ifdef __wasm__
    // A wide product is a slow call there.
    if (bound <= UINT32_MAX) return ((bits >> 32) * bound + ((bits & UINT32_MAX) * bound >> 32)) >> 32;
#endif
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint64_t>((Wide{bits} * bound) >> 64);
}

// The nth of the numbers below `count`, which is at most 8, in a random order. The order fits a word, with
// four bits for each number, and each is inserted at a random place among those before it.
template <class Integer, class Below>
Integer nth_of_shuffle(Integer key, int count, Integer n, const Below& below_bound) {
    Integer order = key & 0U;
    for (std::uint64_t next = 1; std::cmp_less(next, count); ++next) {
        const Integer shift = below_bound(key, next + 1) << 2U;
        const Integer later = order >> shift << shift;
        order = (order ^ later) | (next << shift) | (later << 4U);
        key = key * (next + 1);
    }
    return order >> (n << 2U) & 15U;
}

// Fisher-Yates, which stops once the first `count` items are a random sample in a random order.
template <class T>
void shuffle_first(std::span<T> items, std::size_t count, std::uint64_t key) {
    for (std::size_t n = 0; n < count && n + 1 < items.size(); ++n)
        std::swap(items[n], items[n + below(mix(key, n), items.size() - n)]);
}

// One draw serves two swaps, since the low half of its product with the first bound is still uniform
// (Brackett-Rozinsky and Lemire, 2024). Among n items, no pair of swaps is off by more than n² / 2⁶⁴.
template <class T>
void shuffle(std::span<T> items, std::uint64_t key) {
    for (std::size_t left = items.size(); left > 1; left -= 2) {
        const std::uint64_t bits = mix(key, left);
        std::swap(items[left - 1], items[below(bits, left)]);
        std::swap(items[left - 2], items[below(bits * left, left - 1)]);
    }
}

}  // namespace shoal
