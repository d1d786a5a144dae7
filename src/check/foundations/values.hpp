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
    list,  // or an array
    set,
    color,
    shape,
    point,   // for the prelude's parameters: an agent or a vector
    field,   // for the prelude's parameters: the name of a patch field
    broken,  // whatever had an error that is already reported
};

struct Type {
    Kind kind = Kind::number;
    std::vector<TableId> tables;       // that a reference may be to
    std::vector<int> values;           // that an enum may hold
    FieldId field;                     // that a field's name stands for
    std::shared_ptr<const Type> item;  // of a list. `[]` has none
    std::vector<ir::SizeId> sizes;     // of an array
};

inline Type list_type(Type item) {
    return {.kind = Kind::list, .item = std::make_shared<Type>(std::move(item))};
}

struct Set;
struct List;

// A vector has a register for each axis. A reference has one for each of its type's tables, and all but
// one of them hold nobody.
struct Value {
    Type type;
    Regs parts;
    std::shared_ptr<const Set> set;
    std::shared_ptr<const List> list;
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

// A pet that is not born until its block ends has no slot. It has variables and lists for its fields.
struct Unborn {
    std::map<FieldId, Reg> variables;
    std::map<FieldId, ListId> lists;
};

struct Agent {
    TableId table;
    Reg slot;
    ir::LabelId scope;  // the `scope` instruction that it leaves when it dies
    std::shared_ptr<const Unborn> unborn;

    // The agent that was current before it. A link's `other-end` is seen from the nearest such pet.
    std::shared_ptr<const Agent> outer;
    bool is_link_of_outer = false;  // that one is known to be an end of it
};

// Where a list's items are: in an agent's field, or else in one of the program's lists.
struct Storage {
    Agent owner;
    FieldId field;
    ListId list;

    [[nodiscard]] bool exists() const { return field.exists() || list.exists(); }
};

// A list or an array. It is not copied until that is needed, so it may be a view of a field or a variable.
struct List {
    Storage storage;
    std::vector<Value> literal;  // its items, if it has no storage
    bool is_uniform = false;     // of an array: the literal's one item stands for them all
    std::string changed_as;      // the field or variable through which it could change, if any

    // Of a list that is never stored: the answers to all that is asked of it, such as `length` and `sum`.
    std::map<std::string, Value> summaries;
};

inline Value list_value(Type type, List list) {
    return {.type = std::move(type), .list = std::make_shared<List>(std::move(list))};
}

// Callbacks that write code at the builder's current position.
using Action = std::function<void()>;
using Visit = std::function<void(const Agent&)>;

// A field as a model names it.
struct Member {
    enum class Role : std::uint8_t {
        plain,
        id,
        position,
        heading,
        direction,
        fixed,  // only the engine changes it
        link_end,
        other_end,
        link_length,
    };

    std::string name;
    Type type;
    FieldId field;  // its first column
    Role role = Role::plain;
    int axis = none;                             // for `x`, `px` and their like
    const syntax::Variable* declared = nullptr;  // null if it is built in
};

struct Filter {
    enum class Kind : std::uint8_t { without, only, here, on, radius, square, cone, marked, listed, where };

    Kind kind = Kind::where;
    Reg amount;  // a radius, a cone's cosine, or the patch of `here`
    Regs centre;
    Regs facing;
    Agent agent;  // to leave out
    const Expr* condition = nullptr;
    Regs slots;                          // of `only`: the one who passes, for each of the set's tables
    std::shared_ptr<const Set> patches;  // of `on`, without filters
    bool has_index = true;               // zones have none

    [[nodiscard]] bool is_without() const { return kind == Kind::without; }
    [[nodiscard]] bool is_local() const {
        return has_index && (kind == Kind::here || kind == Kind::radius || kind == Kind::square);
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

// The members of `each name in source` are values. The set treats their places as slots of the memory table,
// which has no other use for any.
struct Each {
    static constexpr const char* current = "(member)";  // the local that always names the member

    std::string name;
    Value list;  // the source, unless it is a range
    Reg first;   // of a range
};

// A set is only a description until a query loops over it. One that has a name has no filters.
struct Set {
    enum class Base : std::uint8_t {
        table,
        list,
        neighbors,
        items,   // of a list of references
        places,  // of an `each`
        links,   // of one pet in one adjacency, or the pets at their other ends
        tile,    // the patches of a zone
    };
    enum class Order : std::uint8_t {
        none,
        listed,  // `list` keeps the order of its entries
        turns,   // so does an agent block
    };

    Base base = Base::table;
    std::vector<TableId> tables;
    ListId list;
    ir::Directions directions;
    Reg patch;      // whose neighbours they are, or the lowest of a tile
    Regs sides;     // of a tile: its columns and rows, as integers
    Reg full_side;  // of a tile that is not clipped
    ir::AdjacencyId adjacency;
    std::shared_ptr<const Agent> linked_pet;  // whose links, or neighbours by them, they are
    std::map<TableId, FieldId> marks;  // for a top-level list: the boolean fields that mark its members
    bool is_long_list = false;         // it may hold a good share of its tables
    Value items;
    Reg places;  // how many
    std::shared_ptr<const Each> each;
    Order order = Order::none;
    bool may_repeat = false;  // an agent may be in it twice
    std::vector<Filter> filters;
    std::optional<Equality> equality;
    Regs around;
    Regs named_around;  // the `around` of the named set that this one was made from

    // The filter that an index can answer, if any.
    [[nodiscard]] const Filter* local_filter() const;

    // Its `on`, if the way to find its members is to go from each of those patches.
    [[nodiscard]] const Filter* patches_to_visit() const;

    // Whether it is drawn from whole tables or a long list, and not from the few around some point.
    [[nodiscard]] bool is_widespread() const;

    // The same members as a filter over whole tables, if they are a marked or a long list. Otherwise the set
    // as it is.
    [[nodiscard]] Set by_marks() const;

    // The same members, with no index to find them.
    [[nodiscard]] Set without_equality() const;

    // One of its members. If that is a link, it knows which end `other-end` is not.
    [[nodiscard]] Agent as_member(Agent agent) const;

    void leave_out(const Agent& agent) { filters.push_back({.kind = Filter::Kind::without, .agent = agent}); }
};

}  // namespace shoal::check
