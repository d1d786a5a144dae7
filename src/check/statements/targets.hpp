// What the left side of an assignment refers to.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/unknown_names.hpp"

namespace shoal::check {

// A field, or one axis of a vector field.
struct Target {
    std::optional<Agent> agent;
    Value reference;  // to the field's owner, if there is no `agent`
    std::string name;
    int axis = none;
    Type type;
    Location where;
};

class Targets : Part {
public:
    Targets(const Foundations& foundations, const UnknownNames& unknown_names, Agents& agents,
            Operands& operands)
        : Part(foundations), unknown_names_(unknown_names), agents_(agents), operands_(operands) {}

    // Refuses an expression that cannot be assigned to.
    Target lower(const Expr& expr);

private:
    Agent owner_of_name(const Expr& name);
    Target field_through_value(const Expr& field);
    [[nodiscard]] Target field_of(TableId table, const Expr& field) const;

    const UnknownNames& unknown_names_;
    Agents& agents_;
    Operands& operands_;
};

}  // namespace shoal::check
