#include "check/statements/list_commands.hpp"

#include <fmt/format.h>

namespace shoal::check {
namespace {

struct Form {
    std::string_view usage;
    bool takes_place = false;
    bool takes_item = false;
};

const Form& form_of(const Statement& command) {
    static const std::map<std::string, Form> forms = {
        {"append", {.usage = "append(values, value)", .takes_item = true}},
        {"insert-at", {.usage = "insert-at(values, place, value)", .takes_place = true, .takes_item = true}},
        {"remove-at", {.usage = "remove-at(values, place)", .takes_place = true}},
        {"remove-first", {.usage = "remove-first(values)"}},
        {"remove-last", {.usage = "remove-last(values)"}},
    };
    return forms.at(command.name.text);
}

}  // namespace

Target ListCommands::target_of(const Statement& command) {
    const Form& form = form_of(command);
    const std::string& name = command.name.text;
    if (std::ssize(command.args) != 1 + (form.takes_place ? 1 : 0) + (form.takes_item ? 1 : 0)) {
        diagnostics_.refuse(command.where, fmt::format("`{}` has the wrong number of arguments", name),
                            fmt::format("write `{}`", form.usage));
    }
    Target target = targets_.lower(command.args.front());
    if (target.type.kind == Kind::list && target.type.sizes.empty()) return target;
    diagnostics_.refuse(
        target.where,
        fmt::format("`{}` changes a list, but `{}` is {}", name, target.name, types_.describe(target.type)),
        target.type.kind == Kind::list ? "an array's size is fixed; for one that can change, write `list of`"
                                       : fmt::format("write `{}`", form.usage));
}

void ListCommands::lower(const Statement& command) {
    const Form& form = form_of(command);
    const Target target = target_of(command);
    const Reg number = form.takes_place ? operands_.number(command.args[1], "a place") : Reg();
    const std::string role = fmt::format("an element of `{}`", target.name);
    const Value item =
        form.takes_item ? operands_.typed(command.args.back(), *target.type.item, role) : Value();
    if (target.local) return change(*target.local, command, number, item);

    assignments_.for_owner(target, [&](const Agent& agent) {
        check_owner(agent, command, target);

        // The field may have another type in each table that a reference can be to.
        const Value list = agents_.read(agent, assignments_.member_of(agent, target), target.where);
        if (!list.list || !list.type.sizes.empty())
            diagnostics_.refuse(target.where, fmt::format("`{}` is no list in `{}`", target.name,
                                                          program_[agent.table].name));
        change(list, command, number,
               form.takes_item ? operands_.convert(item, *list.type.item, target.where, role) : item);
    });
}

void ListCommands::check_owner(const Agent& agent, const Statement& command, const Target& target) const {
    stages_.refuse_if_staged(command.where, fmt::format("`{}`", command.name.text));
    if (!scope_->is_simultaneous() || scope_->is_own(agent)) return;
    diagnostics_.refuse(
        command.where,
        fmt::format("in `step together:` several agents could change this `{}` at once, and its order "
                    "would depend on who came first, so `{}` is not allowed",
                    target.name, command.name.text),
        "use a plain `step:` for this block, where they act one at a time");
}

void ListCommands::change(const Value& list, const Statement& command, Reg number, const Value& item) {
    const std::string& word = command.name.text;
    const std::string name = Places::name_of(command.args.front());
    list_writes_.require_storable(list, item.parts);
    if (word == "append") return lists_.change(Op::append_item, list, item.parts);
    if (word == "remove-at")
        return lists_.change(Op::remove_item, list, {places_.to_write(list, {number}, name)});
    if (word == "insert-at") {
        Regs args = item.parts;
        args.insert(args.begin(), places_.to_insert(list, number, name));
        return lists_.change(Op::insert_item, list, args);
    }
    places_.require_any(lists_.length(list), name + " is empty, so there is nothing to remove");
    lists_.change(word == "remove-first" ? Op::drop_first : Op::drop_last, list);
}

}  // namespace shoal::check
