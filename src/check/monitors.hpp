// Monitors: the row of values that each tick outputs, and what other code gets when it reads one.
#pragma once

#include <map>

#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/draws.hpp"
#include "check/inliner.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/types.hpp"

namespace shoal::check {

class Monitors {
public:
    Monitors(const syntax::Model& model, ir::Program& program, Scope& scope, Diagnostics& diagnostics,
             Builder& builder, Types& types, Draws& draws, Operands& operands, Inliner& inliner)
        : model_(model),
          program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          b_(builder),
          types_(types),
          draws_(draws),
          operands_(operands),
          inliner_(inliner) {}

    void lower_section();
    Value read(int index, Location where);

private:
    Value expand(int index, Location where);

    const syntax::Model& model_;
    ir::Program& program_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    Builder& b_;
    Types& types_;
    Draws& draws_;
    Operands& operands_;
    Inliner& inliner_;

    std::map<int, Value> row_values_;  // by monitor
    ir::Block pending_code_;           // which works those out, and is not yet part of the section
};

}  // namespace shoal::check
