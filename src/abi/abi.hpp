// All that generated code and the runtime know of each other: these structs, those of space/views.hpp, the
// environment, and two kinds of function. It is plain data, and no exception crosses it.
#pragma once

#include <type_traits>

#include "ir/inst.hpp"
#include "space/views.hpp"

namespace shoal::abi {

using ir::Word;

// Generated code keeps an address in a whole word, though WebAssembly's have only 32 bits.
inline Word word_for(const void* address) {
    return reinterpret_cast<std::uintptr_t>(address);
}
template <class T>
T* address_in(Word word) {
    return std::bit_cast<T*>(static_cast<std::uintptr_t>(word));
}

struct ListEntry {
    std::int32_t slot;
    std::int32_t table;
    double rank;
    std::int64_t tie;
};

// A thread has one for each list and lane, in that order.
struct List {
    ListEntry* first;
    std::int64_t size;
    std::int64_t capacity;
    std::int64_t hashed;  // the first entries, which the runtime can look up; 0 once they have changed
};

// A list of values. Its block holds `capacity` items, and may have unused ones at both ends. A thread has one
// of these for each list and lane too, and a field has a column for each member.
struct Items {
    Word* first;
    std::int64_t size;
    std::int64_t room;  // from the first item to the block's end
    std::int64_t capacity;

    // As generated code holds it. Its bytes are not those words where a pointer is shorter than a word.
    using Words = std::array<Word, 4>;
    static Items from(const Words& words) {
        const auto count = [&](int n) { return static_cast<std::int64_t>(words[n]); };
        return {address_in<Word>(words[0]), count(1), count(2), count(3)};
    }
    [[nodiscard]] Words words() const {
        return {word_for(first), static_cast<Word>(size), static_cast<Word>(room),
                static_cast<Word>(capacity)};
    }
};

// The words that a kernel has overwritten since it began its present vector of agents.
struct UndoLog {
    Word* places;  // addresses, or 0 for an idle lane
    Word* words;
    std::int64_t size;
    std::int64_t capacity;
};

// A pet's links in one adjacency are a run of two arrays: one of links, and one of the pets at their other
// ends. A word describes the run. It is negative while the run has holes, and then only the runtime reads it.
struct LinkRun {
    static constexpr int count_shift = 32;
    static constexpr std::int64_t mask = 0x7fff'ffff;  // of its start, and of its count

    template <class Integer>
    static Integer start(Integer run) {
        return run & mask;
    }
    template <class Integer>
    static Integer count(Integer run) {
        return (run >> count_shift) & mask;
    }
};

// One agent's turn in a shuffled block.
struct Turn {
    std::int32_t slot;
    std::int32_t table;
};

// The steps from a patch to its distinct neighbours in some directions.
struct Neighborhood {
    std::uint8_t count;
    std::array<std::int8_t, 8> dx;
    std::array<std::int8_t, 8> dy;
};

// What a search has found: space::Runs in a kernel, and otherwise 32-bit slots.
// Each has a cache line to itself, since every thread writes its own for every search.
struct alignas(64) Cursor {
    void* first;
    std::int64_t count;
    std::int64_t no_wrap;   // no seam is within reach, so an offset is a plain difference
    std::int64_t capacity;  // generated code may write this many itself
};

// The kernel of a reduction runs at most one batch of agents a call, and leaves what each contributes in a
// row of Context::contributions. A row has room for a last vector to overhang.
inline constexpr int reduction_batch = 4096;
inline constexpr int contribution_row = reduction_batch + 64;
inline constexpr int most_totals = 4;

// What belongs to one thread.
struct Context {
    List* lists;
    Items* item_lists;
    UndoLog* undo_log;
    Word* memo;
    Cursor* cursors;
    const Turn* turns;
    std::int64_t turn_count;
    double* contributions;
    std::array<std::int64_t, most_totals> counts;  // of the totals that only count
    std::int64_t batch_start;
    std::int64_t reached;  // the first agent that a failed kernel did not finish
    void* host;            // for the runtime alone
};

// Generated code. A kernel runs the agents in slots [begin, end), and a section ignores those. It returns
// false if it was interrupted, or if an import did.
using Function = bool (*)(Context* context, Word* environment, std::int64_t begin, std::int64_t end);

// A function of the runtime, which generated code imports by name. `site` numbers the instruction that it is
// to carry out. `args` and `results` hold `width` words for each value, and it runs for those of them whose
// bits are set in `lanes`. It returns false if it has failed, and the runtime remembers why.
using Import = bool (*)(Context* context, std::int64_t site, const Word* args, Word* results,
                        std::uint64_t lanes, std::int64_t width) noexcept;

// The import for an operation has that operation's name. These two start stages.
inline constexpr std::string_view enter_stage = "enter_stage";
inline constexpr std::string_view launch_stage = "launch_stage";

// This one does any operation that changes a list of values. It takes the four words of its Items, the two
// ends of the words that must stay as they are, and the operation's arguments. It gives the new Items.
inline constexpr std::string_view change_items = "change_items";

// This one leaves room in the undo log for a word from each lane.
inline constexpr std::string_view extend_undo_log = "extend_undo_log";

template <class... Structs>
inline constexpr bool is_plain_data =
    ((std::is_standard_layout_v<Structs> && std::is_trivial_v<Structs>) && ...);

static_assert(is_plain_data<ListEntry, List, Items, UndoLog, Turn, Neighborhood, Cursor, Context, space::Run,
                            space::ChainLink, space::IndexView>);

}  // namespace shoal::abi
