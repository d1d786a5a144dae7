// Lowers each section of a model into the program.
#pragma once

#include "check/agent_blocks.hpp"
#include "check/births.hpp"
#include "check/builder.hpp"
#include "check/defaults.hpp"
#include "check/diagnostics.hpp"
#include "check/draws.hpp"
#include "check/geometry.hpp"
#include "check/monitors.hpp"
#include "check/operands.hpp"
#include "check/scope.hpp"
#include "check/stages.hpp"
#include "check/statements.hpp"
#include "check/view.hpp"
#include "check/world_bounds.hpp"

namespace shoal::check {

class Sections {
public:
    Sections(const syntax::Model& model, ir::Program& program, Scope& scope, Diagnostics& diagnostics,
             Builder& builder, Draws& draws, Geometry& geometry, Operands& operands, Stages& stages,
             Monitors& monitors, AgentBlocks& agent_blocks, Births& births, Statements& statements,
             View& view, WorldBounds& world_bounds, Defaults& defaults)
        : model_(model),
          program_(program),
          scope_(scope),
          diagnostics_(diagnostics),
          b_(builder),
          draws_(draws),
          geometry_(geometry),
          operands_(operands),
          stages_(stages),
          monitors_(monitors),
          agent_blocks_(agent_blocks),
          births_(births),
          statements_(statements),
          view_(view),
          world_bounds_(world_bounds),
          defaults_(defaults) {}

    void lower_all();

private:
    void lower(ir::Section section);
    void lower_setup();
    void lower_step(const syntax::Step& step);
    void lower_stop();
    void lower_brush();

    const syntax::Model& model_;
    ir::Program& program_;
    Scope& scope_;
    Diagnostics& diagnostics_;
    Builder& b_;
    Draws& draws_;
    Geometry& geometry_;
    Operands& operands_;
    Stages& stages_;
    Monitors& monitors_;
    AgentBlocks& agent_blocks_;
    Births& births_;
    Statements& statements_;
    View& view_;
    WorldBounds& world_bounds_;
    Defaults& defaults_;
};

}  // namespace shoal::check
