// Checks the defs and actions that nothing calls, by lowering them for imagined callers. The code is
// discarded, but lowering also adds registers and columns, so this must work on a scratch program.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/conversions.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/inliner.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Uncalled : Part {
public:
    Uncalled(const Foundations& foundations, Draws& draws, Conversions& conversions, Agents& agents,
             Stages& stages, Inliner& inliner)
        : Part(foundations),
          draws_(draws),
          conversions_(conversions),
          agents_(agents),
          stages_(stages),
          inliner_(inliner) {}

    // `sections` is the inliner that lowered the model's sections, and so knows what they call.
    void check_all(const Inliner& sections);

private:
    // An imagined call.
    struct Caller {
        TableId agent;  // the current agent's table, if there is one
        TableId sets;   // the table of every set that is passed
    };

    void check(const syntax::Routine& routine, const std::vector<TableId>& breeds);
    [[nodiscard]] std::vector<Caller> callers_of(const syntax::Routine& routine,
                                                 std::vector<TableId> agents) const;
    std::vector<Problem> problems_with(const syntax::Routine& routine, Caller caller);
    Scope::Guard imagine_agent(TableId table);
    std::vector<Value> imagine_arguments(const syntax::Routine& routine, TableId sets);

    Draws& draws_;
    Conversions& conversions_;
    Agents& agents_;
    Stages& stages_;
    Inliner& inliner_;
};

}  // namespace shoal::check
