// The `view:` section, which fills a colour, a shape and a size for each agent when something draws them.
#pragma once

#include <map>

#include "check/agents/agents.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/sections/annotations.hpp"

namespace shoal::check {

class View : Part {
public:
    View(const Foundations& foundations, Draws& draws, Agents& agents, Operands& operands, Stages& stages,
         Annotations& annotations)
        : Part(foundations),
          draws_(draws),
          agents_(agents),
          operands_(operands),
          stages_(stages),
          annotations_(annotations) {}

    void lower_section();

private:
    struct Property {
        Value value;
        bool is_given = false;  // by the model, and not by default
    };
    using Properties = std::map<std::string, Property>;

    void lower_overlay(const syntax::Setting& overlay);
    void lower_background(const syntax::Setting& background);
    void lower_trace(const syntax::Setting& trace);
    void declare_bars(const syntax::Setting& bars);
    std::map<TableId, const syntax::ViewRule*> rules_by_table();
    void show_wall(const Agent& patch, Reg& color);
    Reg default_color(const Agent& agent);
    Properties default_properties(const Agent& agent);
    [[nodiscard]] std::string property_for(const syntax::Name& key, TableId table) const;
    void apply(const syntax::Setting& setting, const syntax::ViewRule& rule, TableId table,
               Properties& properties);
    void store(const Agent& agent, const Properties& properties);

    Draws& draws_;
    Agents& agents_;
    Operands& operands_;
    Stages& stages_;
    Annotations& annotations_;
};

}  // namespace shoal::check
