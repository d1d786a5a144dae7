// What is known of each operation, and the words in which ops.def says it.
#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>

#include "ir/attributes.hpp"

namespace shoal::ir {

enum class Op : std::uint8_t {
#define OP(name, ...) name,
#include "ir/ops.def"
#undef OP
};

// A set of an enum's values.
template <class Enum>
class EnumSet {
public:
    constexpr EnumSet() = default;
    constexpr EnumSet(Enum value) : bits_(std::uint64_t{1} << static_cast<int>(value)) {}

    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    [[nodiscard]] constexpr bool has(EnumSet any_of) const { return (bits_ & any_of.bits_) != 0; }
    constexpr EnumSet operator|(EnumSet other) const {
        other.bits_ |= bits_;
        return other;
    }
    [[nodiscard]] constexpr EnumSet without(EnumSet other) const {
        other.bits_ = bits_ & ~other.bits_;
        return other;
    }
    constexpr bool operator==(const EnumSet&) const = default;

private:
    std::uint64_t bits_ = 0;
};

// The checker writes checked IR, the planner rewrites it as planned IR, and that is lowered for a code
// generator.
enum class Level : std::uint8_t { checked, planned, lowered };

enum class Effect : std::uint8_t {
    pure,  // its results depend on its arguments alone, and it is harmless on any values
    reads_variable,
    writes_variable,
    reads_list,
    writes_list,
    reads_cursor,
    writes_cursor,
    reads_field,
    writes_field,
    on_items,       // of a field or of a list, and so it has the effects on just the one that it names
    reads_members,  // which agents of its tables are alive
    writes_members,
    reads_positions,
    reads_walls,  // the patches' `wall`, if the model has it, and the shapes, which never change
    reads_memory,
    reads_mask,
    side_effect,  // any other change, which nothing in the same stage reads
    may_fail,
    leaves_scope,
    leaves_loop,
    nests,  // it runs each of its blocks at most once
    loops,
    runs_agents,
    starts_stage,
};

constexpr EnumSet<Effect> operator|(Effect a, Effect b) {
    return EnumSet(a) | b;
}

// What one or more of an instruction's registers must be.
enum class Operand : std::uint8_t {
    number,
    integer,
    boolean,
    address,
    whole,     // an integer or a byte
    anything,  // of any type
    same,      // of one type with all other `same`, `numeric` and `variable` operands
    numeric,   // likewise, and a number, an integer or a byte
    variable,
    agent,        // of the instruction's table
    patch,        // an agent of the patches
    field_value,  // what the instruction's field holds

    // These stand for several registers.
    point,       // a number for each axis
    axis_flags,  // a boolean for each axis
    agent_of_each_table,
    field_values,  // one for each of the instruction's fields
    numbers,       // all that remain
    values,        // all that remain, of any types
};

class Operands {
public:
    constexpr Operands(std::initializer_list<Operand> operands) : size_(operands.size()) {
        std::ranges::copy(operands, operands_.begin());
    }

    [[nodiscard]] constexpr std::span<const Operand> all() const { return {operands_.data(), size_}; }
    [[nodiscard]] constexpr bool has(Operand operand) const { return std::ranges::count(all(), operand) > 0; }

private:
    std::array<Operand, 4> operands_{};
    std::size_t size_;
};

// Guesses at an operation's time, without that of its blocks. cost.hpp adds them up.
struct Cost {
    static constexpr int cheap = 1;  // an addition
    static constexpr int slow = 10;  // a division
    static constexpr int transcendental = 60;
    static constexpr int call = 100;     // into the runtime
    static constexpr int search = 4000;  // of a tree
};

struct OpInfo {
    std::string_view name;
    EnumSet<Level> levels;
    int cost = 0;
    EnumSet<Effect> effects;
    Operands results;
    Operands args;
    EnumSet<Attribute> required;
    EnumSet<Attribute> optional;

    [[nodiscard]] constexpr bool allows(Attribute attribute) const {
        using enum Effect;
        if (attribute == Attribute::snapshot)
            return effects.has(reads_field | reads_members | reads_positions | reads_walls);
        if (attribute == Attribute::all_alive && effects.has(reads_members)) return true;
        return (required | optional).has(attribute);
    }

    // How a row of ops.def contradicts itself, or nothing.
    [[nodiscard]] constexpr std::string_view flaw() const;
};

constexpr std::string_view OpInfo::flaw() const {
    using enum Effect;
    const auto either_side_has = [&](Operand operand) { return results.has(operand) || args.has(operand); };
    const bool has_tables = allows(Attribute::table) || allows(Attribute::tables);

    if (effects.empty()) return "it declares no effects";
    if (levels.empty() || cost <= 0) return "it has no level or no cost";
    if (effects.has(pure) && effects != EnumSet(pure)) return "it is pure, and has other effects";
    if (effects.has(pure) && results.all().empty()) return "it is pure, and gives nothing";
    if (either_side_has(Operand::variable) != effects.has(reads_variable | writes_variable))
        return "a variable and an effect on it go together";
    const EnumSet<Attribute> named = effects.has(on_items) ? optional : required;
    if (named.has(Attribute::list) != effects.has(reads_list | writes_list))
        return "a list and an effect on it go together";
    if (required.has(Attribute::cursor) != effects.has(reads_cursor | writes_cursor))
        return "a cursor and an effect on it go together";
    if (named.has(Attribute::field) ? effects.has(pure) : effects.has(reads_field | writes_field))
        return "a field and an effect on it go together";
    if (!has_tables && effects.has(reads_members | writes_members | reads_positions))
        return "it has an effect on a table, and names none";
    if (allows(Attribute::body) != effects.has(nests | loops | runs_agents | starts_stage))
        return "a body and a way to run it go together";
    if (either_side_has(Operand::agent) && !required.has(Attribute::table)) return "an agent needs a table";
    if (either_side_has(Operand::field_value) && !required.has(Attribute::field))
        return "a field's value needs a field";
    const bool gives_same = results.has(Operand::same) || results.has(Operand::numeric);
    if (gives_same && !args.has(Operand::same) && !args.has(Operand::numeric) && !args.has(Operand::variable))
        return "no argument gives its result a type";
    return {};
}

// In the order of Op.
std::span<const OpInfo> all_ops();

inline const OpInfo& info_of(Op op) {
    return all_ops()[static_cast<std::size_t>(op)];
}

inline std::string_view name_of(Op op) {
    return info_of(op).name;
}

}  // namespace shoal::ir
