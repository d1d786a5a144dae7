// What the checker knows of a value, an agent or a set while it lowers them.
#pragma once

#include <memory>

#include "check/builder.hpp"
#include "syntax/tree.hpp"

namespace shoal::check {

using syntax::Expr;
using syntax::Statement;
using syntax::Statements;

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
    field,   // and the name of a patch field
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
    bool certain = false;  // a reference that was someone when it was made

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

struct Agent {
    TableId table;
    Reg slot;
    ir::LabelId scope;  // what its death leaves
    // A pet that is not born until its block ends has variables in place of a slot, by field.
    std::shared_ptr<const std::map<FieldId, Reg>> unborn;

    [[nodiscard]] bool is_pet() const { return table != ir::patch_table && table != ir::memory_table; }
};

// A field as a model names it.
struct Member {
    enum class Role : std::uint8_t { plain, id, position, heading, direction };

    std::string name;
    Type type;
    FieldId field;  // its first column
    Role role = Role::plain;
    int axis = none;  // for `x`, `px` and their like
    const syntax::Variable* declared = nullptr;
};

struct Filter {
    enum class Kind : std::uint8_t { without, here, radius, square, cone, marked, where };

    Kind kind = Kind::where;
    Reg amount;  // a radius, a cone's cosine, or the patch of `here`
    Regs centre;
    Regs facing;
    Agent agent;  // to leave out
    const Expr* condition = nullptr;

    [[nodiscard]] bool is_local() const {
        return kind == Kind::here || kind == Kind::radius || kind == Kind::square;
    }
};

// A set is a description until a query visits it. Only one without filters is ever given a name.
struct Set {
    enum class Base : std::uint8_t { table, list, neighbors };

    Base base = Base::table;
    std::vector<TableId> tables;
    ListId list;
    ir::Directions directions;
    Reg patch;                         // whose neighbours they are
    std::map<TableId, FieldId> marks;  // for a list made outside any block: the fields that mark its members
    std::vector<Filter> filters;
    Regs around;
    Regs named_around;  // the `around` of the set that this one was made from

    // The filter that an index can answer.
    [[nodiscard]] const Filter* local_filter() const;
};

struct Local {
    std::string name;
    Value value;
    std::shared_ptr<const Local> outer;
};

// Where in the model the checker is.
struct Context {
    enum class Timing : std::uint8_t { in_turn, together, staged, reduce };

    std::optional<Agent> self;
    std::optional<Agent> mine;
    std::optional<Agent> acting;  // whom a run error names
    std::shared_ptr<const Local> locals;

    bool in_query = false;       // `offset` and `distance` lead from `origin`
    bool query_is_near = false;  // and no def's call lies between, so they hide locals
    Regs origin;

    Timing section = Timing::in_turn;  // of the step section
    Timing timing = Timing::in_turn;   // of the block that is running
    Reg owner;                         // the agent of a simultaneous block
    TableId owner_table;
    Reg has_moved;  // in `step staged:`, a variable: whether the pet has written its position
    bool in_block = false;
    bool params_only = false;
    Regs path;  // the agents and loop passes that lead here, which key the draws

    std::string builtin;  // inside the prelude: the built-in that the model called

    [[nodiscard]] bool in_prelude() const { return !builtin.empty(); }
    [[nodiscard]] bool is_simultaneous() const { return timing != Timing::in_turn; }
};

}  // namespace shoal::check
