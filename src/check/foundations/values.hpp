// What the checker knows of a value, an agent or a set while it lowers them.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>

#include "ir/program.hpp"
#include "syntax/tree.hpp"

namespace shoal::check {

using ir::FieldId;
using ir::Inst;
using ir::ListId;
using ir::Op;
using ir::Reg;
using ir::Regs;
using ir::TableId;
using syntax::Expr;
using syntax::Statement;

// No axis, or no enum value.
inline constexpr int none = -1;

template <class Range, class T>
bool has(const Range& range, const T& item) {
    return std::find(range.begin(), range.end(), item) != range.end();
}

enum class Kind : std::uint8_t {
    number,
    boolean,
    vector,
    enumeration,
    reference,
    set,
    color,
    shape,
    point,   // for the prelude's parameters: an agent or a vector
    field,   // for the prelude's parameters: the name of a patch field
    broken,  // whatever had an error that is already reported
};

struct Type {
    Kind kind = Kind::number;
    std::vector<TableId> tables;  // that a reference may be to
    std::vector<int> values;      // that an enum may hold
    FieldId field;                // that a field's name stands for
};

struct Set;

// A vector has a register for each axis. A reference has one for each of its type's tables, and all but
// one of them hold nobody.
struct Value {
    Type type;
    Regs parts;
    std::shared_ptr<const Set> set;
    bool is_certain = false;  // a reference that was not nobody when it was made

    [[nodiscard]] Reg reg() const { return parts.front(); }
};

inline Value number_value(Reg reg) {
    return {{Kind::number}, {reg}};
}
inline Value boolean_value(Reg reg) {
    return {{Kind::boolean}, {reg}};
}
inline Value vector_value(Regs parts) {
    return {{Kind::vector}, std::move(parts)};
}
inline Value patch_value(Reg slot) {
    return {{Kind::reference, {ir::patch_table}}, {slot}};
}

struct Agent {
    TableId table;
    Reg slot;
    ir::LabelId scope;  // the `scope` instruction that it leaves when it dies
    // A pet that is not born until its block ends has no slot. It has a variable for each field.
    std::shared_ptr<const std::map<FieldId, Reg>> unborn;
};

// Callbacks that write code at the builder's current position.
using Action = std::function<void()>;
using Visit = std::function<void(const Agent&)>;

// A field as a model names it.
struct Member {
    enum class Role : std::uint8_t { plain, id, position, heading, direction };

    std::string name;
    Type type;
    FieldId field;  // its first column
    Role role = Role::plain;
    int axis = none;                             // for `x`, `px` and their like
    const syntax::Variable* declared = nullptr;  // null if it is built in
};

struct Filter {
    enum class Kind : std::uint8_t { without, here, radius, square, cone, marked, listed, where };

    Kind kind = Kind::where;
    Reg amount;  // a radius, a cone's cosine, or the patch of `here`
    Regs centre;
    Regs facing;
    Agent agent;  // to leave out
    const Expr* condition = nullptr;

    [[nodiscard]] bool is_without() const { return kind == Kind::without; }
    [[nodiscard]] bool is_local() const {
        return kind == Kind::here || kind == Kind::radius || kind == Kind::square;
    }
};

// The parts of `a and b and c`, in order. Any other condition is its own only part.
std::vector<const Expr*> conjuncts_of(const Expr& condition);

// A set's filters pass only those agents whose field equals the key.
struct Equality {
    FieldId field;
    Reg key;
    const Expr* condition;  // the part of a `where` that says so
};

// A set is only a description until a query loops over it. One that has a name has no filters.
struct Set {
    enum class Base : std::uint8_t { table, list, neighbors };

    Base base = Base::table;
    std::vector<TableId> tables;
    ListId list;
    ir::Directions directions;
    Reg patch;                         // whose neighbours they are
    std::map<TableId, FieldId> marks;  // for a top-level list: the boolean fields that mark its members
    bool is_long_list = false;         // it may hold a good share of its tables
    std::vector<Filter> filters;
    std::optional<Equality> equality;
    Regs around;
    Regs named_around;  // the `around` of the named set that this one was made from

    // The filter that an index can answer, if any.
    [[nodiscard]] const Filter* local_filter() const;

    // Whether it is drawn from whole tables or a long list, and not from the few around some point.
    [[nodiscard]] bool is_widespread() const;

    // The same members as a filter over whole tables, if they are a marked or a long list. Otherwise the set
    // as it is.
    [[nodiscard]] Set by_marks() const;

    // The same members, with no index to find them.
    [[nodiscard]] Set without_equality() const;

    void leave_out(const Agent& agent) { filters.push_back({.kind = Filter::Kind::without, .agent = agent}); }
};

}  // namespace shoal::check
