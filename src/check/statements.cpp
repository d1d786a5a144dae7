#include "check/checker.hpp"

namespace shoal::check {
namespace {

using Form = Statement::Kind;

bool holds_agent_blocks(const Statements& statements) {
    return std::ranges::any_of(statements, [](const Statement& statement) {
        return statement.kind == Form::block || statement.kind == Form::create ||
               holds_agent_blocks(statement.body) || holds_agent_blocks(statement.otherwise);
    });
}

}  // namespace

void Checker::block(const Statements& statements) {
    const Restore scope(context_.locals);
    const Restore deeper(depth_, depth_ + 1);
    constexpr int deepest = 400;
    if (depth_ > deepest && !context_.in_prelude()) {
        throw TooLarge{{b_.where, "with the actions written out, blocks are nested too deeply here",
                        "shorten the chain of actions"}};
    }
    for (const Statement& each : statements) attempt([&] { statement(each); });
}

void Checker::statement(const Statement& statement) {
    const Restore place(b_.where, context_.in_prelude() ? model_place_ : statement.where);
    b_.spend();
    const std::size_t first = b_.current().size();
    switch (statement.kind) {
        case Form::assign: return assign(statement);
        case Form::let: return let(statement);
        case Form::where: return where(statement);
        case Form::match: return match(statement);
        case Form::repeat:
        case Form::loop: {
            const auto write = [&] { statement.kind == Form::repeat ? repeat(statement) : loop(statement); };
            // One region for a whole loop keeps its indexes, instead of building them in each pass.
            return holds_agent_blocks(statement.body) ? write() : in_region(write);
        }
        case Form::block: agent_block(statement); break;
        case Form::create: create(statement); break;
        default: return command(statement);
    }
    stop_if_killed(first);
}

void Checker::let(const Statement& statement) {
    Value value{{Kind::broken}};
    attempt([&] {
        check_declarable(statement.name);
        const Expr& expr = statement.args[0];
        const std::string role = fmt::format("`{}`", statement.name.text);
        const Value given =
            statement.type.empty() ? expression(expr) : typed(expr, resolve(statement.type, true), role);
        if (given.type.kind != Kind::set) {
            value = given;
            return;
        }
        Set members = fixed(*given.set);
        if (!members.around.empty()) members.named_around = std::exchange(members.around, {});
        value = set_value(members);
    });
    bind(statement.name.text, value);
}

void Checker::where(const Statement& statement) {
    Reg test = b_.boolean(false);
    attempt([&] { test = condition(statement.args[0]); });
    if (context_.in_prelude() && program_[test].constant)
        return block(b_.is(test, true) ? statement.body : statement.otherwise);
    b_.branch(test, [&] { block(statement.body); }, [&] { block(statement.otherwise); });
}

void Checker::repeat(const Statement& statement) {
    const auto bound = [&](const Expr& expr) {
        return b_.op(Op::floor, {number(expr, "a bound of `repeat`")});
    };
    const bool has_counter = statement.args.size() == 2;
    if (has_counter) check_declarable(statement.name);
    const Reg first = bound(statement.args[0]);
    const Reg count =
        has_counter ? b_.add(b_.subtract(bound(statement.args[1]), first), b_.number(1)) : first;
    b_.repeat(count, [&](Reg pass, Reg salt) {
        const Restore inside(context_);
        context_.path.push_back(salt);
        if (has_counter) bind(statement.name.text, number_value(b_.add(first, pass)));
        block(statement.body);
    });
}

void Checker::loop(const Statement& statement) {
    refuse_if_staged(statement.where, "`while`");
    constexpr double most_passes = 100e6;
    b_.repeat(b_.number(most_passes + 1), [&](Reg pass, Reg salt) {
        const Restore inside(context_);
        context_.path.push_back(salt);
        b_.branch(b_.invert(condition(statement.args[0])), [&] { b_.break_loop(); });
        check_that(b_.less(pass, b_.number(most_passes)),
                   "this `while` has passed its limit of 100 million passes", {},
                   "see that its block changes what its condition tests");
        block(statement.body);
    });
}

void Checker::command(const Statement& statement) {
    const std::string& name = statement.name.text;
    const bool is_birth = name == "hatch" || name == "sprout";
    if (!is_birth && name != "die" && name != "kill" && name != "diffuse") return call_action(statement);

    refuse_if_staged(statement.where, fmt::format("`{}`", name));
    static const std::map<std::string, std::pair<std::size_t, std::string>> usages = {
        {"hatch", {1, "hatch(breed)"}},
        {"sprout", {1, "sprout(breed)"}},
        {"die", {0, "die"}},
        {"kill", {1, "kill(prey)"}},
        {"diffuse", {2, "diffuse(field, rate)"}}};
    const auto& [arguments, usage] = usages.at(name);
    if (statement.args.size() != arguments) {
        refuse(statement.where, fmt::format("`{}` has the wrong number of arguments", name),
               fmt::format("write `{}`", usage));
    }
    if (name == "die") return die(statement);
    if (name == "diffuse") return diffuse(statement);
    const std::size_t first = b_.current().size();
    is_birth ? birth(statement) : kill(statement);
    stop_if_killed(first);
}

FieldId Checker::patch_field(const Expr& expr) {
    const Value* local = expr.kind == Expr::Kind::name ? find_local(expr.text) : nullptr;
    if (local != nullptr && local->type.kind == Kind::field) return local->type.field;
    need_patches(expr.where, "this command");
    if (expr.kind != Expr::Kind::name)
        refuse(expr.where, "this must be the bare name of a patch field", "write it without `patch.`");
    const Member& member = member_of(ir::patch_table, expr.text, expr.where);
    if (member.declared == nullptr || member.type.kind != Kind::number) {
        refuse(expr.where, "this must be a number field declared under `patches:`");
    }
    return member.field;
}

void Checker::diffuse(const Statement& statement) {
    if (context_.in_block) {
        refuse(statement.where,
               "`diffuse` works on all patches at once, so it cannot be inside an agent's block",
               "move it out of the block");
    }
    const FieldId field = patch_field(statement.args[0]);
    const Reg rate = number(statement.args[1], "the rate of `diffuse`");
    check_that(b_.is_finite(rate), "the rate of `diffuse` must be finite, but it is {}", rate);
    b_.add({.op = Op::diffuse, .args = {rate}, .table = ir::patch_table, .field = field});
}

void Checker::refuse_if_staged(Location where, std::string_view what) const {
    if (context_.timing != Timing::staged) return;
    refuse(
        where,
        fmt::format("in `step staged:` agents only assign to their own fields, so {} is not allowed", what),
        "use `step together:` or `step:` for this block");
}

void Checker::refuse_if_simultaneous(Location where, std::string_view what) const {
    if (!context_.is_simultaneous()) return;
    const char* step = context_.timing == Timing::staged ? "step staged:" : "step together:";
    refuse(where, fmt::format("in `{}` all agents act at once, so {} is not allowed", step, what),
           "use a plain `step:` for this block, where they act one at a time");
}

}  // namespace shoal::check
