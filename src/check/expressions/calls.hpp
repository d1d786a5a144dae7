// Decides what a call refers to: the model's own def or action, or else a built-in.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/builtins.hpp"
#include "check/expressions/inliner.hpp"
#include "check/foundations/part.hpp"
#include "check/foundations/unknown_names.hpp"

namespace shoal::check {

class Calls : Part {
public:
    Calls(const Foundations& foundations, const UnknownNames& unknown_names, Agents& agents, Stages& stages,
          Inliner& inliner, Builtins& builtins)
        : Part(foundations),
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

    const UnknownNames& unknown_names_;
    Agents& agents_;
    Stages& stages_;
    Inliner& inliner_;
    Builtins& builtins_;
};

}  // namespace shoal::check
