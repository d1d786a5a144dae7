// Writes out a def or an action where it is called. The IR has no calls, so nothing may recurse.
#pragma once

#include <functional>
#include <set>

#include "check/agents/conversions.hpp"
#include "check/agents/operands.hpp"
#include "check/expressions/def_bodies.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/prelude.hpp"
#include "check/foundations/recursion.hpp"
#include "check/queries/agent_lists.hpp"
#include "check/queries/list_sets.hpp"

namespace shoal::check {

class Inliner : Part {
public:
    Inliner(const Foundations& foundations, Conversions& conversions, Operands& operands,
            AgentLists& agent_lists, DefBodies& def_bodies, BlockLowering& block_lowering, Lists& lists,
            ListSets& list_sets)
        : Part(foundations),
          conversions_(conversions),
          operands_(operands),
          agent_lists_(agent_lists),
          def_bodies_(def_bodies),
          block_lowering_(block_lowering),
          lists_(lists),
          list_sets_(list_sets) {}

    // Lowers the arguments, and inlines the overload that they fit.
    Value call(const Overloads& overloads, const std::vector<Expr>& args, Location where);

    // The same in two steps, for a def that another agent works out.
    struct Call {
        const syntax::Routine& routine;
        std::vector<Value> args;
        Location where;
    };
    Call prepare(const Overloads& overloads, std::span<const Expr> args, Location where);
    Value call_as(const Agent& agent, const Call& call);

    // These take arguments that already have the parameters' types.
    Value call_prelude(const std::string& name, const std::vector<Value>& args);
    Value expand(const syntax::Routine& routine, std::vector<Value> args, Location where);

    // Lowers the body of a routine or a monitor, unless that is being lowered already.
    Value without_recursion(const syntax::Name& declared, Location where,
                            const std::function<Value()>& lower);

    [[nodiscard]] bool has_inlined(const syntax::Routine& routine) const {
        return inlined_.contains(&routine);
    }

private:
    [[nodiscard]] Overloads of_arity(const Overloads& overloads, std::size_t arity, Location where) const;
    Scope::Guard enter_owner_of(const syntax::Routine& routine, Location where);
    Type parameter_type(const syntax::Routine& routine, std::size_t n, Location where);
    Value argument(const Expr& expr, const Type& type, const syntax::Routine& routine);

    Conversions& conversions_;
    Operands& operands_;
    AgentLists& agent_lists_;
    DefBodies& def_bodies_;
    BlockLowering& block_lowering_;
    Lists& lists_;
    ListSets& list_sets_;

    std::vector<const syntax::Name*> call_stack_;
    std::set<const syntax::Routine*> inlined_;
};

// The message for a call with the wrong number of arguments.
std::string wrong_arity(const std::string& name, std::size_t given);

}  // namespace shoal::check
