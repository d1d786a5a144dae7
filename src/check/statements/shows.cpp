#include "check/statements/shows.hpp"

namespace shoal::check {

// Its draws are on a path of their own, and take no sites from the code that follows.
void Shows::lower(const Statement& command) {
    if (command.args.empty())
        diagnostics_.refuse(command.where, "`show` needs something to show", "write `show(energy)`");
    const auto leaves_the_sites = draws_.same_as_next();
    stages_.aside([&] {
        const auto own_draws = draws_.keyed_by(b_.integer(INT64_MIN));
        write_line(command);
    });
}

// All the values are worked out first, since a def among them may show a line of its own.
void Shows::write_line(const Statement& command) {
    std::vector<Value> values;
    for (const Expr& arg : command.args) {
        Value& value = values.emplace_back(arg.kind == Expr::Kind::string ? Value() : operands_.value(arg));
        if (value.set) value.set = std::make_shared<Set>(agent_lists_.materialize(*value.set));
    }
    std::string text;
    for (std::size_t n = 0; n < values.size(); ++n) {
        if (n > 0) text += command.args[n - 1].kind == Expr::Kind::string ? " " : ", ";
        if (command.args[n].kind == Expr::Kind::string) {
            text += command.args[n].text;
        } else {
            write(std::exchange(text, {}), values[n]);
        }
    }
    if (!text.empty()) write(text);
    b_.emit({.op = Op::end_line, .args = {slot_of(scope_->owner), slot_of(scope_->acting)}});
}

Reg Shows::slot_of(const std::optional<Agent>& agent) {
    return agent && agent->slot.exists() ? agent->slot : b_.integer(ir::nobody);
}

void Shows::write(const std::string& text, const Value& value) {
    const bool is_nobody = value.type.kind == Kind::reference && value.parts.empty();
    Regs args = references_.living(value).parts;
    args.insert(args.begin(), slot_of(scope_->owner));
    b_.emit({.op = Op::show, .args = args, .text = program_.texts.add(is_nobody ? text + "nobody" : text)});
    if (value.list) write_list(value);
    if (value.set) write_set(*value.set);
}

// `columns` is the length of a row, if there are several.
void Shows::write_item(Reg place, Reg columns, const Value& item) {
    const auto separate = [&] {
        if (!columns.exists()) return write(", ");
        const Reg starts_a_row = b_.equal(b_.op(Op::remainder, {place, columns}), b_.number(0));
        b_.branch(starts_a_row, [&] { write("], ["); }, [&] { write(", "); });
    };
    b_.branch(b_.less(b_.number(0), place), separate);
    b_.branch(b_.equal(place, b_.number(ir::most_items_shown)), [&] {
        write("…");
        b_.break_loop();
    });
    write("", item);
}

void Shows::write_list(const Value& list) {
    const bool is_grid = list.type.sizes.size() > 1;
    const Reg columns = is_grid ? b_.to_number(lists_.size_of(list.type.sizes[1])) : Reg();
    write(is_grid ? "[[" : "[");
    lists_.for_each(list,
                    [&](const Value& item, Reg place) { write_item(b_.to_number(place), columns, item); });
    write(is_grid ? "]]" : "]");
}

void Shows::write_set(const Set& members) {
    write("{");
    stages_.serial([&] {
        const Set ordered = orders_.for_a_list(members);
        const Reg shown = b_.declare(b_.number(0));
        set_loops_.for_each(ordered, [&](const Agent& member) {
            write_item(b_.read(shown), {}, agents_.reference_to(member, b_.where));
            b_.accumulate(shown, b_.number(1));
        });
    });
    write("}");
}

}  // namespace shoal::check
