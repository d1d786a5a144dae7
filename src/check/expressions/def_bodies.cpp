#include "check/expressions/def_bodies.hpp"

#include <fmt/format.h>

namespace shoal::check {

Value DefBodies::result_of(const syntax::Routine& def, const Statement& line) {
    if (line.args.empty())
        diagnostics_.refuse(line.where, "a def's `return` needs its result", "write `return value`");
    if (def.result.is("value") && scope_->in_prelude()) return operands_.value(line.args[0]);
    return operands_.typed(line.args[0], types_.resolve(def.result),
                           fmt::format("the result of `{}`", def.name.text));
}

// For a def whose last line is its only way out.
Value DefBodies::lower_straight(const syntax::Routine& def) {
    std::optional<Value> result;
    const auto inside =
        scope_.with_exit({.give_result = [&](const Statement& line) { result = result_of(def, line); }});
    block_lowering_.lines(def.body);
    if (!result) Diagnostics::abandon();
    return *result;
}

Value DefBodies::lower(const syntax::Routine& def) {
    const auto returns_early = [&](const Statement& line) {
        return line.kind == Statement::Kind::result && &line != &def.body.back();
    };
    const auto is_loop = [](const Statement& line) {
        return line.kind == Statement::Kind::repeat || line.kind == Statement::Kind::loop;
    };

    // A loop would be a stage of its own, which no `return` can leave. The prelude's loops hold no queries.
    const bool needs_a_stage =
        b_.at_top_level() && !scope_->in_prelude() && syntax::any_statement(def.body, is_loop);
    if (!needs_a_stage && !syntax::any_statement(def.body, returns_early)) return lower_straight(def);

    const Type type = types_.resolve(def.result);
    const bool is_list = type.kind == Kind::list;
    const Value result =
        is_list ? lists_.start(type) : Value{type, b_.declare(b_.zeros_of(type, program_.dimensions()))};
    const Exit exit{program_.new_label(), [&](const Statement& line) {
                        const Value value = result_of(def, line);
                        if (is_list) {
                            lists_.assign(result, value);
                        } else {
                            b_.assign(result.parts, value.parts);
                        }
                    }};
    const auto write = [&] {
        const auto inside = scope_.with_exit(exit);
        b_.scope(exit.label, [&] { block_lowering_.lines(def.body); });
    };
    if (needs_a_stage) {
        stages_.serial(write);
    } else {
        write();
    }
    return is_list ? result : Value{type, b_.read(result.parts)};
}

}  // namespace shoal::check
