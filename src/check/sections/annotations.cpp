#include "check/sections/annotations.hpp"

namespace shoal::check {

Regs Annotations::label(const Expr& expr) {
    const Reg number = b_.declare(b_.missing());
    const Reg index = b_.declare(b_.number(none));
    for_each_outcome(expr, [&](const Expr& outcome) {
        if (outcome.kind == Expr::Kind::string) return b_.assign(index, word(outcome.text));
        const Value value = operands_.value(outcome);
        if (value.type.kind == Kind::number) return b_.assign(number, value.reg());
        b_.assign(index, word_for(value, outcome.where));
    });
    return b_.read(Regs{number, index});
}

Regs Annotations::line_to(const Expr& expr) {
    const Regs end = b_.declare(Regs(program_.dimensions(), b_.missing()));
    for_each_outcome(expr, [&](const Expr& outcome) {
        const Value target = operands_.value(outcome);
        const auto aim = [&] {
            b_.assign(end, operands_.convert(target, {Kind::point}, outcome.where, "`line-to`").parts);
        };
        if (target.type.kind != Kind::reference) return aim();
        if (!target.parts.empty()) b_.branch(references_.is_alive(target), aim);
    });
    return b_.read(end);
}

void Annotations::for_each_outcome(const Expr& expr, const std::function<void(const Expr&)>& visit) {
    if (expr.kind != Expr::Kind::conditional) return visit(expr);
    b_.branch(
        operands_.condition(expr.args[0]), [&] { for_each_outcome(expr.args[1], visit); },
        [&] { for_each_outcome(expr.args[2], visit); });
}

Reg Annotations::word(const std::string& text) {
    if (text.empty()) return b_.number(none);
    const auto [known, is_new] = word_indexes_.emplace(text, static_cast<int>(program_.label_words.size()));
    if (is_new) program_.label_words.push_back(text);
    return b_.number(known->second);
}

Reg Annotations::word_for(const Value& value, Location where) {
    if (value.type.kind == Kind::boolean) {
        const Reg yes = word("true");
        return b_.select(value.reg(), yes, word("false"));
    }
    if (value.type.kind != Kind::enumeration) {
        const char* hint = value.type.kind == Kind::reference ? "write `.id` after it" : "";
        diagnostics_.refuse(where,
                            "a label is a number, a boolean, an enum or text in quotes, but this is " +
                                types_.describe(value.type),
                            hint);
    }
    Reg index = b_.number(none);
    for (const int choice : value.type.values) {
        const Reg is_it = b_.equal(value.reg(), b_.enum_value(choice));
        index = b_.select(is_it, word(program_.enum_values[choice]), index);
    }
    return index;
}

}  // namespace shoal::check
