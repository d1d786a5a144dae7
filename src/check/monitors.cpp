// Monitors: the values of a row, and what other code gets when it reads one.
#include "check/checker.hpp"

namespace shoal::check {

void Checker::lower_monitors() {
    int outputs = 0;
    for (int index = 0; index < std::ssize(model_.monitors); ++index) {
        attempt([&] {
            const Value value = read_monitor(index, model_.monitors[index].name.where);
            b_.append(std::exchange(row_code_, {}));
            for (const Reg part : value.parts)
                b_.add({.op = Op::output, .args = {part}, .output = ir::OutputId(outputs++)});
        });
    }
    program_.outputs = std::max(program_.outputs, outputs);
}

// In a row, each monitor is worked out once, ahead of those that read it. Elsewhere it is written out in
// place.
Value Checker::read_monitor(int index, Location where) {
    if (section_ != ir::Section::monitors) return expand_monitor(index, where);
    if (!row_values_.contains(index)) {
        const Restore outside(context_, {});
        ir::Block code = b_.outside_blocks([&] { row_values_[index] = expand_monitor(index, where); });
        std::ranges::move(code, std::back_inserter(row_code_));
    }
    return row_values_.at(index);
}

Value Checker::expand_monitor(int index, Location where) {
    const syntax::Variable& monitor = model_.monitors[index];
    refuse_recursion(&monitor, monitor.name.text, where);
    const Expansion entry(expanding_, &monitor, monitor.name.text);
    const Restore outside(context_);
    context_.self = context_.mine = std::nullopt;
    context_.locals = nullptr;
    context_.in_query = false;
    if (!monitor.value) throw Problem{};
    const auto work_out = [&] {
        return typed(*monitor.value, resolve(monitor.type), fmt::format("`{}`", monitor.name.text));
    };
    if (!ir::only_observes(section_)) return work_out();

    // Whoever observes a tick gets the row's own draws. The key is negative, so that it is no agent's id.
    const Restore own_sites(draw_sites_, 0);
    context_.path = {b_.integer(-1 - index)};
    return work_out();
}

}  // namespace shoal::check
