// The types of an instruction's attributes.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <string_view>

#include "base/result_constants.hpp"
#include "ir/ids.hpp"

namespace shoal::ir {

// How the agents of an ask run.
enum class Mode : std::uint8_t {
    absent,
    in_turn,   // one at a time, shuffled
    together,  // all at once; stores take effect at the end, and only the agent's own loads see them sooner
    reduce,    // all at once, changing nothing but the ask's totals
};

// How a total combines what the agents contribute. None depends on their order.
enum class Reduction : std::uint8_t { absent, count, sum, min, max };

// What an agent that contributes nothing may contribute instead.
constexpr double identity_of(Reduction kind) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (kind == Reduction::min) return infinity;
    return kind == Reduction::max ? -infinity : 0;
}

// Some of the eight directions from a patch. Bit n stands for the nth of `patch_directions`.
struct Directions {
    std::uint8_t bits = 0;

    [[nodiscard]] constexpr bool has(std::size_t n) const { return (bits >> n & 1) != 0; }
    [[nodiscard]] constexpr int count() const { return std::popcount(bits); }
    auto operator<=>(const Directions&) const = default;
};
inline constexpr Directions all_directions{0b1111'1111};
inline constexpr Directions axis_directions{0b0101'1010};

// Who may reuse an answer.
enum class Sharing : std::uint8_t {
    absent,
    asker,       // the asker that worked it out, in later passes of a loop
    all_askers,  // until one gives other inputs
    group,       // every asker that gives the same inputs
};

// How a kernel overwrites an item, when it must be able to see the list as it was.
enum class Protection : std::uint8_t {
    absent,
    logged,  // it notes the old word, to put it back if an agent fails and has to be run again
    copied,  // others read the list meanwhile, so the agent first moves to a copy
};

// The blocks of a branch.
struct Sides {
    bool body = false;
    bool otherwise = false;

    auto operator<=>(const Sides&) const = default;
};

// How a value is stored.
enum class Format : std::uint8_t { absent, u8, i8, u32, i32, i64, f64, pointer };

constexpr int size_of(Format format) {
    if (format == Format::u8 || format == Format::i8) return 1;
    if (format == Format::u32 || format == Format::i32) return 4;
    return format == Format::pointer ? sizeof(void*) : 8;
}

// `read_window` reaches this many elements.
inline constexpr int compaction_window = 16;

// Accesses to different regions never overlap.
enum class Region : std::uint8_t {
    engine,       // indexes, lists and the context
    environment,  // the environment's words
    column,       // the column of Access::field
    items,        // of the lists of Access::field, or without one of a thread's own lists
    tally,
    shared,  // what another thread may change at any time, so it is read afresh each time
};

// Element n is at `address + n * stride + offset`.
struct Access {
    Format format = Format::absent;
    int stride = 0;
    int offset = 0;
    Region region = Region::engine;
    FieldId field;
    bool is_masked = false;  // an idle lane touches nothing, and each lane may write somewhere else

    auto operator<=>(const Access&) const = default;
};

enum class Attribute : std::uint8_t {
#define ATTRIBUTE(name, type) name,
#include "ir/attributes.def"
#undef ATTRIBUTE
    body,
    otherwise,
};

}  // namespace shoal::ir
