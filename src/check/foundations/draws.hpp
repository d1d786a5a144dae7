// Random draws. Each hashes the section's root key, its site, and the path that leads to it.
// Sites are numbered in the order in which they are lowered, so that order decides a model's results.
#pragma once

#include "check/foundations/part.hpp"

namespace shoal::check {

class Draws : Part {
public:
    // The ids of the agents, and the passes of the loops, that enclose a draw.
    using Path = Regs;

    struct Position {
        int next_site = 0;
        Path path;
    };

    explicit Draws(const Foundations& foundations) : Part(foundations) {}

    // Each of these takes the next site. `attempt` tells apart the passes of a loop that is not on the path.
    Reg key(Reg attempt = {});
    Reg fraction() { return b_.op(Op::fraction, {key()}); }

    // Each section numbers its sites from 0.
    Restore<Position> enter_section() { return {position_, {}}; }

    // Until the guard ends, draws differ for each value of an agent's id or a loop's pass.
    Restore<Path> keyed_by(Reg step);

    // Until the guard ends, code draws what the code after the guard will, site for site.
    Restore<int> same_as_next() { return Restore(position_.next_site); }

    // Writes several passes over one set, which must all draw alike for its members.
    void alike(const std::vector<Action>& passes);

    // Until the guard ends, code draws what that monitor draws in the tick's row, whoever reads it.
    Restore<Position> same_as_monitor(int index);

    // Goes back to a path that was saved further out.
    [[nodiscard]] Path path() const { return position_.path; }
    Restore<Path> on_path(Path path) { return {position_.path, std::move(path)}; }

private:
    Position position_;
};

}  // namespace shoal::check
