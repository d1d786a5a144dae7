// Monitors: the row of values that each tick outputs, and what other code gets when it reads one.
#pragma once

#include <map>

#include "check/agents/operands.hpp"
#include "check/expressions/inliner.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Monitors : Part {
public:
    Monitors(const Foundations& foundations, Draws& draws, Operands& operands, Inliner& inliner, Lists& lists,
             Agents& agents)
        : Part(foundations),
          draws_(draws),
          operands_(operands),
          inliner_(inliner),
          lists_(lists),
          agents_(agents) {}

    void lower_section();
    Value read(int index, Location where);

private:
    Value expand(int index, Location where);

    Draws& draws_;
    Operands& operands_;
    Inliner& inliner_;
    Lists& lists_;
    Agents& agents_;

    std::map<int, Value> row_values_;  // by monitor
    ir::Block pending_code_;           // which works those out, and is not yet part of the section
};

}  // namespace shoal::check
