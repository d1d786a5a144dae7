// What the left side of an assignment refers to.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"
#include "check/unknown_names.hpp"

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

class Targets {
public:
    Targets(const Scope& scope, const Diagnostics& diagnostics, const Symbols& symbols, Builder& builder,
            const Types& types, const UnknownNames& unknown_names, Agents& agents, Operands& operands)
        : scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          types_(types),
          unknown_names_(unknown_names),
          agents_(agents),
          operands_(operands) {}

    // Refuses an expression that cannot be assigned to.
    Target lower(const Expr& expr);

private:
    Agent owner_of_name(const Expr& name);
    Target field_through_value(const Expr& field);
    [[nodiscard]] Target field_of(TableId table, const Expr& field) const;

    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    const Types& types_;
    const UnknownNames& unknown_names_;
    Agents& agents_;
    Operands& operands_;
};

}  // namespace shoal::check
