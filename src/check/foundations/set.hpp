// The description of a set: where its members come from, and the filters that they must pass.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "check/foundations/values.hpp"

namespace shoal::check {

struct Filter {
    enum class Kind : std::uint8_t {
        without,  // leaves out one agent, as `other` does
        only,     // passes one agent, and no other
        here,
        on,
        radius,
        square,
        cone,
        marked,  // passes those on the set's list, going by their marks
        listed,  // the same, by a search of the list
        where,
    };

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
        unordered,
        listed,  // `list …` takes the members in the order of their entries
        turns,   // and an agent block gives them their turns in that order too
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
    Order order = Order::unordered;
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

    // Whether it has a filter that leaves out one agent, as `other` does; and the set without any such
    // filters.
    [[nodiscard]] bool leaves_anyone_out() const { return std::ranges::any_of(filters, &Filter::is_without); }
    [[nodiscard]] Set with_none_left_out() const;
    // The same members, with no index to find them.
    [[nodiscard]] Set without_equality() const;

    // One of its members. If that is a link, it knows which end `other-end` is not.
    [[nodiscard]] Agent as_member(Agent agent) const;

    void leave_out(const Agent& agent) { filters.push_back({.kind = Filter::Kind::without, .agent = agent}); }
};

}  // namespace shoal::check
