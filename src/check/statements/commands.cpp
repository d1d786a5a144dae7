#include "check/statements/commands.hpp"

#include <fmt/format.h>

namespace shoal::check {

// These are no keywords, so an action of the same name wins. A def may use them.
bool Commands::lower_harmless(const Statement& command) {
    const std::string& name = command.name.text;
    const std::optional<Agent>& self = scope_->self;
    if (symbols_.find_action(self ? self->table : TableId(), name) != nullptr && !scope_->in_def)
        return false;
    if (name == "break" && command.args.empty()) {
        control_flow_.leave_loop(command);
    } else if (name == "show") {
        shows_.lower(command);
    } else if (is_list_command(name)) {
        list_commands_.lower(command);
    } else if (name == "core-require" && scope_->in_prelude()) {
        const Reg holds = operands_.condition(command.args[0]);
        faults_.require(holds, command.args[1].text, operands_.number(command.args[2], ""));
    } else {
        return false;
    }
    return true;
}

void Commands::lower(const Statement& command) {
    if (lower_harmless(command)) return;
    const std::string& name = command.name.text;
    if (scope_->in_def) {
        diagnostics_.refuse(
            command.where, "a def only works out a value, and can change nothing but its own variables",
            "move this to an action; for a result before the last line, write `return value`");
    }
    if (name == "hatch") {
        check_form(command, 1, "hatch(breed)");
        deaths_.leave_if_killed_by([&] { births_.hatch(command); });
    } else if (name == "sprout") {
        check_form(command, 1, "sprout(breed)");
        deaths_.leave_if_killed_by([&] { births_.sprout(command); });
    } else if (name == "kill") {
        check_form(command, 1, "kill(prey)");
        deaths_.leave_if_killed_by([&] { deaths_.kill(command); });
    } else if (name == "die") {
        check_form(command, 0, "die");
        deaths_.die(command);
    } else if (name == "diffuse") {
        check_form(command, 2, "diffuse(field, rate)");
        diffuse(command);
    } else {
        calls_.action(command);
    }
}

void Commands::check_form(const Statement& command, std::size_t arguments, std::string_view usage) const {
    const std::string what = fmt::format("`{}`", command.name.text);
    stages_.refuse_if_staged(command.where, what);
    if (command.args.size() == arguments) return;
    diagnostics_.refuse(command.where, what + " has the wrong number of arguments",
                        fmt::format("write `{}`", usage));
}

void Commands::diffuse(const Statement& command) {
    if (scope_->in_agent_block) {
        diagnostics_.refuse(command.where,
                            "`diffuse` works on all patches at once, so it cannot be inside an agent's block",
                            "move it out of the block");
    }
    const FieldId field = symbols_.patch_field(command.args[0]);
    const Reg rate = operands_.number(command.args[1], "the rate of `diffuse`");
    faults_.require(b_.is_finite(rate), "the rate of `diffuse` must be finite, but it is {}", rate);
    b_.emit({.op = Op::diffuse, .args = {rate}, .table = ir::patch_table, .field = field});
}

}  // namespace shoal::check
