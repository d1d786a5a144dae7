// What the left side of an assignment refers to.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/places.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/unknown_names.hpp"

namespace shoal::check {

// A field or a variable; or an element of one, or one axis of a vector.
struct Target {
    std::optional<Agent> agent;
    Value reference;               // to the field's owner, if there is no `agent`
    std::optional<Member> member;  // of a variable that is kept in memory
    std::optional<Value> local;    // any other variable: its registers, or its list
    std::string name;
    Regs places;  // the numbers between the brackets
    int axis = none;
    Type type;
    Location where;
};

class Targets : Part {
public:
    Targets(const Foundations& foundations, const UnknownNames& unknown_names, Agents& agents,
            Operands& operands, Places& places)
        : Part(foundations),
          unknown_names_(unknown_names),
          agents_(agents),
          operands_(operands),
          places_(places) {}

    // Refuses an expression that cannot be assigned to.
    Target lower(const Expr& expr);

private:
    Target of_variable(const Local& local, const Variable& variable, Location where);
    Target element(const Expr& index);
    Agent owner_of_name(const Expr& name);
    Target field_through_value(const Expr& field);
    [[nodiscard]] Target field_of(TableId table, const Expr& field) const;

    const UnknownNames& unknown_names_;
    Agents& agents_;
    Operands& operands_;
    Places& places_;
};

}  // namespace shoal::check
