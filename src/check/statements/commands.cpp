#include "check/statements/commands.hpp"

#include <fmt/format.h>

namespace shoal::check {

bool Commands::is_an_action(const std::string& name) const {
    const std::optional<Agent>& self = scope_->self;
    return symbols_.find_action(self ? self->table : TableId(), name) != nullptr;
}

// These are no keywords, so an action of the same name wins. A def may use them.
bool Commands::lower_harmless(const Statement& command) {
    const std::string& name = command.name.text;
    if (is_an_action(name) && !scope_->in_def) return false;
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
    const std::string_view usage = WorldCommands::usage_of(name);
    if (name == "hatch") {
        check_form(command, "hatch(breed)");
        deaths_.leave_if_killed_by([&] { births_.hatch(command); });
    } else if (name == "sprout") {
        check_form(command, "sprout(breed)");
        deaths_.leave_if_killed_by([&] { births_.sprout(command); });
    } else if (name == "kill") {
        check_form(command, "kill(prey)");
        deaths_.leave_if_killed_by([&] { deaths_.kill(command); });
    } else if (name == "die" || (name == "die-link" && !is_an_action(name))) {
        check_form(command, name);
        deaths_.die(command);
    } else if (syntax::makes_a_link(name) && !is_an_action(name)) {
        check_form(command, name + "(breed, target)");
        deaths_.leave_if_killed_by([&] { link_commands_.create(command); });
    } else if (!usage.empty() && (name == "diffuse" || !is_an_action(name))) {
        check_form(command, usage);
        world_commands_.lower(command);
    } else {
        if (!command.body.empty())
            diagnostics_.refuse(command.where,
                                fmt::format("`{}` is the model's own action, and takes no block", name));
        calls_.action(command);
    }
}

void Commands::check_form(const Statement& command, std::string_view usage) const {
    const auto arguments = usage.ends_with(')') ? std::ranges::count(usage, ',') + 1 : 0;
    const std::string what = fmt::format("`{}`", command.name.text);
    stages_.refuse_if_staged(command.where, what);
    if (std::ssize(command.args) == arguments) return;
    diagnostics_.refuse(command.where, what + " has the wrong number of arguments",
                        fmt::format("write `{}`", usage));
}

}  // namespace shoal::check
