// Decides what a call refers to: the model's own def or action, or else a built-in.
#pragma once

#include "check/agents.hpp"
#include "check/builtins.hpp"
#include "check/diagnostics.hpp"
#include "check/inliner.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"
#include "check/types.hpp"
#include "check/unknown_names.hpp"

namespace shoal::check {

class Calls {
public:
    Calls(const syntax::Model& model, const ir::Program& program, const Scope& scope,
          const Diagnostics& diagnostics, const Symbols& symbols, const Types& types,
          const UnknownNames& unknown_names, Agents& agents, Stages& stages, Inliner& inliner,
          Builtins& builtins)
        : model_(model),
          program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          types_(types),
          unknown_names_(unknown_names),
          agents_(agents),
          stages_(stages),
          inliner_(inliner),
          builtins_(builtins) {}

    // A call, or a bare name, of a function.
    Value function(const Expr& call);

    void action(const Statement& call);

private:
    [[noreturn]] void refuse_as_function(const Expr& call) const;
    [[noreturn]] void refuse_as_action(const syntax::Name& called) const;

    const syntax::Model& model_;
    const ir::Program& program_;
    const Scope& scope_;
    const Diagnostics& diagnostics_;
    const Symbols& symbols_;
    const Types& types_;
    const UnknownNames& unknown_names_;
    Agents& agents_;
    Stages& stages_;
    Inliner& inliner_;
    Builtins& builtins_;
};

}  // namespace shoal::check
