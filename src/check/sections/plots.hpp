// The `plots:` section. It leaves the lists that plots show in scratch memory, when something looks at them.
#pragma once

#include "check/agents/agents.hpp"
#include "check/agents/lists.hpp"
#include "check/agents/operands.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Plots : Part {
public:
    Plots(const Foundations& foundations, Draws& draws, Faults& faults, Lists& lists, Agents& agents,
          Operands& operands)
        : Part(foundations),
          draws_(draws),
          faults_(faults),
          lists_(lists),
          agents_(agents),
          operands_(operands) {}

    void lower_section();

private:
    void lower(const syntax::Plot& plot);
    [[nodiscard]] Plot::Kind kind_of(const syntax::Plot& plot) const;
    [[nodiscard]] std::string monitor_named(const Expr& name, Plot::Kind kind) const;
    Reg keep_list(const Expr& list, ir::PlotOutputs& outputs);
    ir::OutputId lower_bins(const syntax::Plot& plot);

    Draws& draws_;
    Faults& faults_;
    Lists& lists_;
    Agents& agents_;
    Operands& operands_;

    int outputs_ = 0;
};

}  // namespace shoal::check
