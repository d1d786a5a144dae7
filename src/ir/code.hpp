// The core IR: structured code over scalar registers. Vectors, defs, actions and the query grammar are
// gone by now, so both back ends have little to agree on.
#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/source.hpp"

namespace shoal::ir {

// Any value: a double's bits, or an integer.
using Word = std::uint64_t;

inline Word word_of(double number) {
    return std::bit_cast<Word>(number);
}
inline double number_of(Word word) {
    return std::bit_cast<double>(word);
}

inline constexpr int none = -1;

// An agent is its slot in its table, and this is no agent.
inline constexpr std::int64_t nobody = -1;

enum class Type : std::uint8_t { boolean, byte, integer, number };

struct Reg {
    int index = none;

    [[nodiscard]] bool exists() const { return index != none; }
    auto operator<=>(const Reg&) const = default;
};

using Regs = std::vector<Reg>;

// A register is set once, by the instruction that has it as a result; only variables change.
struct RegInfo {
    Type type = Type::number;
    int table = none;  // of the agent that it holds
    std::optional<Word> constant;
    bool held = false;  // outlives a region, so it must follow its pet when pets are reordered
};

enum class Op : std::uint8_t {
#define OP(name, nature) name,
#include "ir/ops.def"
#undef OP
};

enum class Nature : std::uint8_t { pure, local, reads, writes, control };

Nature nature_of(Op op);
std::string_view name_of(Op op);

// A guess at its time, without what it holds, where an addition takes 1.
int cost_of(Op op);

// What an each visits, with its `results <- arguments`. It skips the dead.
enum class Over : std::uint8_t {
    range,  // pass as a number, pass as an integer <- how many
    table,  // agent <- : in id order
    box,    // agent <- reach, centre...: all within reach and perhaps more, in the order of grid `index`
    ways,   // patch <- patch: those in the ways `index`, a bit for each
    list,   // an agent or nobody for each of the tables `ids` <- : list `index`
};

enum class Mode : std::uint8_t {
    in_turn,   // one at a time, shuffled
    together,  // all at once; stores land at the end, and only loads that are not frozen see them
    survey,    // all at once, only looking
};

// How a survey combines what its agents give. None depends on their order.
enum class Tally : std::uint8_t { count, sum, min, max };

struct Inst;
using Block = std::vector<Inst>;

struct Inst {
    Op op = Op::add;
    Regs results;
    Regs args;
    int table = none;
    int field = none;
    int index = none;
    int grid = none;  // for `closest`
    Over source = Over::range;
    Mode mode = Mode::in_turn;
    Tally tally = Tally::count;
    bool frozen = false;    // sees the world as it was when the ask began
    bool is_batch = false;  // for `closest`: the loop that follows only seeks those that pass its filters
    std::vector<int> ids;
    Block body;
    Block otherwise;
    Location where;

    [[nodiscard]] Reg result() const { return results.front(); }
    [[nodiscard]] bool is_each(Over over) const { return op == Op::each && source == over; }
};

// Calls visit(inst) for an instruction and everything inside it, in order.
template <class SomeInst, class Visit>
void walk(SomeInst& inst, Visit&& visit) {
    visit(inst);
    for (auto& inner : inst.body) walk(inner, visit);
    for (auto& inner : inst.otherwise) walk(inner, visit);
}

template <class SomeBlock, class Visit>
void walk_all(SomeBlock& block, Visit&& visit) {
    for (auto& inst : block) walk(inst, visit);
}

template <class Test>
bool contains(const Block& block, Test test) {
    bool found = false;
    walk_all(block, [&](const Inst& inst) { found = found || test(inst); });
    return found;
}

inline bool holds(const Block& block, Op op) {
    return contains(block, [&](const Inst& inst) { return inst.op == op; });
}

}  // namespace shoal::ir
