// Checks the defs and actions that nothing calls, by lowering them for imagined callers. The code is
// discarded, but lowering also adds registers and columns, so this must work on a scratch program.
#pragma once

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/conversions.hpp"
#include "check/diagnostics.hpp"
#include "check/draws.hpp"
#include "check/inliner.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Uncalled {
public:
    Uncalled(const syntax::Model& model, ir::Program& program, Scope& scope, Diagnostics& diagnostics,
             const Symbols& symbols, Builder& builder, Types& types, Draws& draws, Conversions& conversions,
             Agents& agents, Stages& stages, Inliner& inliner)
        : model_(model),
          program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          types_(types),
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

    const syntax::Model& model_;
    ir::Program& program_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Types& types_;
    Draws& draws_;
    Conversions& conversions_;
    Agents& agents_;
    Stages& stages_;
    Inliner& inliner_;
};

}  // namespace shoal::check
