#include "check/foundations/draws.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {

// Each site has a stream that is the same for all agents, and the path says how far along it to look.
Reg Draws::key(Reg attempt) {
    if (scope_->params_only)
        diagnostics_.refuse(b_.where, "only params can be used here, and no random numbers",
                            "set it in `setup:` instead");
    const Reg root = b_.input(ir::Input::root_key, ir::Type::integer);
    const Reg site = b_.integer(position_.next_site++);
    const Reg stream = b_.op(Op::mix, {root, site});
    Path steps = position_.path;
    if (attempt.exists()) steps.push_back(attempt);

    // Starting from 1 keeps paths of different lengths apart.
    const Reg base = b_.integer(static_cast<std::int64_t>(SplitMix::path_base));
    Reg number = b_.integer(1);
    for (const Reg step : steps) number = b_.add(b_.multiply(number, base), step);
    return b_.op(Op::mix, {stream, number});
}

Restore<Draws::Path> Draws::keyed_by(Reg step) {
    Path longer = position_.path;
    longer.push_back(step);
    return on_path(std::move(longer));
}

// The step is negative, so that it is no agent's id.
Restore<Draws::Position> Draws::same_as_monitor(int index) {
    return {position_, {.path = {b_.integer(-1 - index)}}};
}

void Draws::alike(const std::vector<Action>& passes) {
    int end = position_.next_site;
    for (const Action& pass : passes) {
        const auto from_the_same_site = same_as_next();
        pass();
        end = std::max(end, position_.next_site);
    }
    position_.next_site = end;
}

}  // namespace shoal::check
