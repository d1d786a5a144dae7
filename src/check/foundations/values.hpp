// What the checker knows of a value or an agent while it writes their code. set.hpp does the same for sets.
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

    // Of a list. Neither `[]` nor `[nobody]` does.
    [[nodiscard]] bool says_what_it_holds() const {
        return item && (item->kind != Kind::reference || !item->tables.empty());
    }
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
    bool is_link_of_outer = false;  // it is a link, and `outer` is known to be one of its ends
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

}  // namespace shoal::check
