// The agents that code can name, and the reading and storing of their fields.
#pragma once

#include <tuple>

#include "check/agents/conversions.hpp"
#include "check/agents/geometry.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/recursion.hpp"

namespace shoal::check {

class Agents : Part {
public:
    Agents(const Foundations& foundations, Faults& faults, Conversions& conversions, Geometry& geometry,
           ExpressionLowering& expression_lowering)
        : Part(foundations),
          faults_(faults),
          conversions_(conversions),
          geometry_(geometry),
          expression_lowering_(expression_lowering) {}

    // These refuse the model if there is no such agent. `what` names the construct that needs one.
    [[nodiscard]] Agent current(Location where, std::string_view what) const;
    [[nodiscard]] Agent current_pet(Location where, std::string_view what) const;
    void need_current(Location where, std::string_view what) const { std::ignore = current(where, what); }
    void need_current_pet(Location where, std::string_view what) const {
        std::ignore = current_pet(where, what);
    }

    // The current agent, if there is one and it is a pet.
    [[nodiscard]] std::optional<Agent> find_current_pet() const;

    // Whether this is the block of a link that is not made until its simultaneous block ends.
    [[nodiscard]] bool is_in_new_link() const;

    // The agent that `self`, `mine` or `patch` stands for, if the expression is one of those.
    std::optional<Agent> named_by(const Expr& expr);

    // The one row of the memory table.
    Agent memory() { return {ir::memory_table, b_.integer(0)}; }

    [[nodiscard]] Value reference_to(const Agent& agent, Location where) const;
    Value read(const Agent& agent, const Member& member, Location where);
    Value read(const Agent& agent, const std::string& name, Location where);
    Reg load(const Agent& agent, FieldId field);
    Reg id_of(const Agent& agent);
    Regs position_of(const Agent& agent);  // a link has none
    Reg patch_under(const Agent& agent);

    // Its velocity if it has one, and otherwise its direction.
    Value motion_of(const Agent& agent);

    void store(const Agent& agent, FieldId field, Reg value);
    void store_checked(const Agent& agent, FieldId field, Reg value);

    // Stops the run if a number field would become NaN.
    void require_storable(FieldId field, Reg value);

private:
    void refuse_if_unborn(const Agent& agent, Location where) const;
    Value end_of(const Agent& link, int end);
    Value other_end(const Agent& link, Location where);
    Regs position_of(const Value& end);

    Faults& faults_;
    Conversions& conversions_;
    Geometry& geometry_;
    ExpressionLowering& expression_lowering_;
};

}  // namespace shoal::check
