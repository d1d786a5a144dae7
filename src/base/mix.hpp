// Keyed draws. A draw is a pure function of its key, so it is the same on any thread or lane.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace shoal {

// The constants of SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's "Mix13" finaliser.
struct SplitMix {
    static constexpr std::uint64_t gamma = 0x9e3779b97f4a7c15;
    static constexpr std::uint64_t first_factor = 0xbf58476d1ce4e5b9;
    static constexpr std::uint64_t second_factor = 0x94d049bb133111eb;
    static constexpr int first_shift = 30;
    static constexpr int second_shift = 27;
    static constexpr int last_shift = 31;
};

// Output number `counter` of the SplitMix64 stream that starts at `key`.
constexpr std::uint64_t mix(std::uint64_t key, std::uint64_t counter) {
    std::uint64_t bits = key + (counter + 1) * SplitMix::gamma;
    bits = (bits ^ (bits >> SplitMix::first_shift)) * SplitMix::first_factor;
    bits = (bits ^ (bits >> SplitMix::second_shift)) * SplitMix::second_factor;
    return bits ^ (bits >> SplitMix::last_shift);
}

// Uniform in [0, 1). It uses 52 bits, which every processor can turn into doubles on lanes.
constexpr double fraction_of(std::uint64_t bits) {
    return static_cast<double>(bits >> 12) * 0x1p-52;
}

// Uniform in [0, bound).
constexpr std::uint64_t below(std::uint64_t bits, std::uint64_t bound) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint64_t>((Wide{bits} * bound) >> 64);
}

// Fisher-Yates.
template <class T>
void shuffle(std::span<T> items, std::uint64_t key) {
    for (std::size_t left = items.size(); left > 1; --left)
        std::swap(items[left - 1], items[below(mix(key, left), left)]);
}

}  // namespace shoal
