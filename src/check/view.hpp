// The `view:` section, which fills a colour, a shape and a size for each agent when something draws them.
#pragma once

#include <map>

#include "check/agents.hpp"
#include "check/builder.hpp"
#include "check/diagnostics.hpp"
#include "check/draws.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/symbols.hpp"

namespace shoal::check {

class View {
public:
    View(const syntax::Model& model, ir::Program& program, Scope& scope, Diagnostics& diagnostics,
         const Symbols& symbols, Builder& builder, Draws& draws, Agents& agents, Operands& operands,
         Stages& stages)
        : model_(model),
          program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          symbols_(symbols),
          b_(builder),
          draws_(draws),
          agents_(agents),
          operands_(operands),
          stages_(stages) {}

    void lower_section();

private:
    struct Property {
        Value value;
        bool is_given = false;  // by the model, and not by default
    };
    using Properties = std::map<std::string, Property>;

    void lower_trace(const syntax::Setting& trace);
    void declare_bars(const syntax::Setting& bars);
    std::map<TableId, const syntax::ViewRule*> rules_by_table();
    Reg default_color(const Agent& agent);
    Properties default_properties(const Agent& agent);
    void apply(const syntax::Setting& setting, const syntax::ViewRule& rule, Properties& properties);
    void store(const Agent& agent, const Properties& properties);

    const syntax::Model& model_;
    ir::Program& program_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    const Symbols& symbols_;
    Builder& b_;
    Draws& draws_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
};

}  // namespace shoal::check
