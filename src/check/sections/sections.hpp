// Lowers each section of a model into the program.
#pragma once

#include "check/agents/geometry.hpp"
#include "check/agents/operands.hpp"
#include "check/agents/stages.hpp"
#include "check/expressions/monitors.hpp"
#include "check/foundations/draws.hpp"
#include "check/foundations/part.hpp"
#include "check/sections/defaults.hpp"
#include "check/sections/plots.hpp"
#include "check/sections/view.hpp"
#include "check/sections/world_bounds.hpp"
#include "check/sections/world_shapes.hpp"
#include "check/statements/agent_blocks.hpp"
#include "check/statements/births.hpp"
#include "check/statements/statements.hpp"

namespace shoal::check {

class Sections : Part {
public:
    Sections(const Foundations& foundations, Draws& draws, Geometry& geometry, Operands& operands,
             Stages& stages, Monitors& monitors, AgentBlocks& agent_blocks, Births& births,
             Statements& statements, View& view, Plots& plots, WorldBounds& world_bounds, Defaults& defaults,
             WorldShapes& world_shapes, LinkCommands& link_commands)
        : Part(foundations),
          draws_(draws),
          geometry_(geometry),
          operands_(operands),
          stages_(stages),
          monitors_(monitors),
          agent_blocks_(agent_blocks),
          births_(births),
          statements_(statements),
          view_(view),
          plots_(plots),
          world_bounds_(world_bounds),
          defaults_(defaults),
          world_shapes_(world_shapes),
          link_commands_(link_commands) {}

    void lower_all();

private:
    void lower(ir::Section section);
    void lower_setup();
    void lower_step(const syntax::Step& step);
    void lower_stop();
    void lower_brush();
    void lower_buttons();

    Draws& draws_;
    Geometry& geometry_;
    Operands& operands_;
    Stages& stages_;
    Monitors& monitors_;
    AgentBlocks& agent_blocks_;
    Births& births_;
    Statements& statements_;
    View& view_;
    Plots& plots_;
    WorldBounds& world_bounds_;
    Defaults& defaults_;
    WorldShapes& world_shapes_;
    LinkCommands& link_commands_;
};

}  // namespace shoal::check
