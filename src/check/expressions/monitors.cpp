#include "check/expressions/monitors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace shoal::check {

void Monitors::lower_section() {
    int outputs = 0;
    for (int index = 0; index < std::ssize(model_.monitors); ++index) {
        diagnostics_.attempt([&] {
            const Restore place(b_.where, model_.monitors[index].name.where);
            const Value value = read(index, model_.monitors[index].name.where);
            b_.append(std::exchange(pending_code_, {}));
            if (value.list) {
                const Member row = add_variable(program_, model_.monitors[index].name.text, value.type);
                program_.monitor_arrays[index] = row.field;
                lists_.assign(agents_.read(agents_.memory(), row, b_.where), value);
            }
            for (const Reg part : value.parts)
                b_.emit({.op = Op::output, .args = {part}, .output = ir::OutputId(outputs++)});
        });
    }
    program_.outputs = std::max(program_.outputs, outputs);
}

// In the row, each monitor is worked out once, ahead of those that read it. Elsewhere it is inlined.
Value Monitors::read(int index, Location where) {
    if (scope_->section != ir::Section::monitors) return expand(index, where);
    if (!row_values_.contains(index)) {
        const auto outside = scope_.enter_top_level();
        ir::Block code = b_.top_level_code([&] { row_values_[index] = expand(index, where); });
        std::ranges::move(code, std::back_inserter(pending_code_));
    }
    return row_values_.at(index);
}

Value Monitors::expand(int index, Location where) {
    const syntax::Variable& monitor = model_.monitors[index];
    const auto lower = [&] {
        if (!monitor.value) Diagnostics::abandon();
        const auto inside = scope_.enter_monitor();
        return operands_.typed(*monitor.value, types_.resolve(monitor.type),
                               fmt::format("`{}`", monitor.name.text));
    };
    const std::optional<ir::Section> section = scope_->section;
    if (!section || !ir::only_observes(*section))
        return inliner_.without_recursion(monitor.name, where, lower);

    // `stop when` and `view:` must see the value that the row shows.
    const auto as_in_the_row = draws_.same_as_monitor(index);
    return inliner_.without_recursion(monitor.name, where, lower);
}

}  // namespace shoal::check
