#include "check/foundations/draws.hpp"

namespace shoal::check {

// What changes most often is mixed in last, so that the early rounds can be shared.
Reg Draws::key(Reg attempt) {
    if (scope_->params_only)
        diagnostics_.refuse(b_.where, "only params can be used here, and no random numbers",
                            "set it in `setup:` instead");
    const Reg root = b_.input(ir::Input::root_key, ir::Type::integer);
    const Reg site = b_.integer(position_.next_site++);
    Reg mixed = b_.op(Op::mix, {root, site});
    for (const Reg step : position_.path) mixed = b_.op(Op::mix, {mixed, step});
    return attempt.exists() ? b_.op(Op::mix, {mixed, attempt}) : mixed;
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

}  // namespace shoal::check
