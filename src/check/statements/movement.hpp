// Changes to a pet's position and heading, and when the world's edge rules apply to them.
#pragma once

#include <map>

#include "check/agents/agents.hpp"
#include "check/agents/geometry.hpp"
#include "check/agents/stages.hpp"
#include "check/foundations/faults.hpp"
#include "check/foundations/part.hpp"

namespace shoal::check {

class Movement : Part {
public:
    Movement(const Foundations& foundations, Faults& faults, Geometry& geometry, Agents& agents,
             Stages& stages)
        : Part(foundations), faults_(faults), geometry_(geometry), agents_(agents), stages_(stages) {}

    void set_heading(const Agent& pet, Reg heading);

    // With `only_axis`, the other parts of the point are the pet's present ones.
    void set_position(const Agent& pet, const Regs& point, int only_axis = none);

    // In `step staged:` the last write wins, so edges are applied once, after all that `write` emits.
    void with_edges_last(const Agent& agent, const Action& write);

    // In `step together:` a `+=` from another agent lands when the ask ends, so edges are applied after it.
    void note_deferred_move(TableId table) { deferred_moves_.emplace(table, b_.where); }
    void apply_edges_to_deferred_moves();

private:
    void move_with_edges(const Agent& pet, const Regs& point, int only_axis);
    void move_without_edges(const Agent& pet, const Regs& point, int only_axis);
    void mirror_motion(const Agent& pet, const Regs& mirrored);

    Faults& faults_;
    Geometry& geometry_;
    Agents& agents_;
    Stages& stages_;

    Reg has_moved_;  // within with_edges_last(), a variable: whether the pet has written its position
    std::map<TableId, Location> deferred_moves_;  // the first such `+=` to each table
};

}  // namespace shoal::check
