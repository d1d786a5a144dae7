// Instructions: structured code over scalar registers. ops.def says what each operation means.
#pragma once

#include <bit>
#include <optional>

#include "base/source.hpp"
#include "ir/op_info.hpp"

namespace shoal::ir {

// Any value: a double's bits, or an integer.
using Word = std::uint64_t;

inline Word word_of(double number) {
    return std::bit_cast<Word>(number);
}
inline double number_of(Word word) {
    return std::bit_cast<double>(word);
}

// An agent is an integer, which is its slot in its table. This is no agent.
inline constexpr std::int64_t nobody = -1;

// Only lowered code has addresses.
enum class Type : std::uint8_t { boolean, byte, integer, number, address };

struct RegInfo {
    Type type = Type::number;
    TableId table;  // of the agent that it holds
    std::optional<Word> constant;
    bool top_level = false;  // it is defined outside any stage, so pets may be reordered while it holds one
};

using Registers = IdVector<Reg, RegInfo>;

struct Inst;
using Block = std::vector<Inst>;

struct Inst {
    Op op = Op::add;
    Regs results;
    Regs args;
#define ATTRIBUTE(name, type) type name{};  // NOLINT(bugprone-macro-parentheses)
#include "ir/attributes.def"
#undef ATTRIBUTE
    Block body;
    Block otherwise;  // what a branch runs if its condition is false
    Location where;

    [[nodiscard]] Reg result() const { return results.front(); }
    [[nodiscard]] EnumSet<Effect> effects() const {
        using enum Effect;
        const EnumSet<Effect> all = info_of(op).effects;
        if (!all.has(on_items)) return all;
        return all.without(field.exists() ? reads_list | writes_list : reads_field | writes_field);
    }
    [[nodiscard]] bool has(EnumSet<Effect> any_of) const { return effects().has(any_of); }
    [[nodiscard]] bool is_pure() const { return has(Effect::pure); }
    [[nodiscard]] bool is_loop() const { return has(Effect::loops); }

    // Whether all that it does is to give its results.
    [[nodiscard]] bool only_reads() const;

    // The variable that it reads or writes.
    [[nodiscard]] Reg variable() const { return op == Op::declare ? result() : args.front(); }
};

template <class T>
bool is_present(const T& attribute) {
    const T absent{};
    return attribute != absent;
}

// Calls visit(attribute, name, value) for each attribute that is present.
template <class Visit>
void for_each_attribute(const Inst& inst, Visit visit) {
#define ATTRIBUTE(name, type) \
    if (is_present(inst.name)) visit(Attribute::name, #name, inst.name);
#include "ir/attributes.def"
#undef ATTRIBUTE
}

// Orders instructions by their operation, arguments and attributes. Their results and blocks do not count.
std::strong_ordering compare_heads(const Inst& a, const Inst& b);

struct HeadOrder {
    bool operator()(const Inst& a, const Inst& b) const { return compare_heads(a, b) < 0; }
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
bool contains(const Block& block, const Test& test) {
    return std::ranges::any_of(block, [&](const Inst& inst) {
        return test(inst) || contains(inst.body, test) || contains(inst.otherwise, test);
    });
}

template <class Test>
bool is_or_contains(const Inst& inst, const Test& test) {
    return test(inst) || contains(inst.body, test) || contains(inst.otherwise, test);
}

bool contains_op(const Block& block, Op op);
bool contains_effect(const Block& block, EnumSet<Effect> any_of);

// The instructions in a block, at any depth.
std::size_t count_instructions(const Block& block);

// An ask's own parts, without those that the planner has added.
template <class SomeInst>
auto parts_of(SomeInst& ask) {
    return ask.body | std::views::filter([](const Inst& part) { return part.op == Op::part; });
}

}  // namespace shoal::ir
