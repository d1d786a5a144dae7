#include "check/statements/event_loops.hpp"

#include "base/result_constants.hpp"

namespace shoal::check {
namespace {

bool is_small_number(const Expr& count) {
    return count.kind == Expr::Kind::number && count.number <= EventLoop::most_members_of_an_event;
}

bool holds_agent_blocks(const syntax::Statements& statements) {
    return std::ranges::any_of(statements, [](const Statement& statement) {
        return statement.kind == Statement::Kind::block || statement.kind == Statement::Kind::create ||
               holds_agent_blocks(statement.body) || holds_agent_blocks(statement.otherwise);
    });
}

}  // namespace

// Whether a block's head starts from one agent or a list. The loop's own names are not bound yet, so their
// text has to tell.
bool EventLoops::is_agent_or_list(const Expr& head, const Statement& loop, int depth) const {
    if (head.kind == Expr::Kind::filter) return is_agent_or_list(head.args[0], loop, depth);
    if (head.kind != Expr::Kind::name) return !head.is_set();

    bool is_set = false;
    const bool is_local = syntax::any_statement({&loop, 1}, [&](const Statement& line) {
        if (line.kind == Statement::Kind::command || line.kind == Statement::Kind::create ||
            line.name.text != head.text)
            return false;
        is_set = line.kind == Statement::Kind::let &&
                 (depth > 0 || !is_agent_or_list(line.args[0], loop, depth + 1));
        return true;
    });
    if (is_local) return !is_set;
    if (const Value* local = scope_->find_local(head.text)) return local->type.kind != Kind::set;
    const Global* global = symbols_.find_global(head.text);
    return global != nullptr && !global->is_a_table();
}

// A large block needs threads, or grids that fit its newborns. An inner loop of events has its own batches.
bool EventLoops::needs_its_own_stage(const Statement& statement, const Statement& loop) const {
    const auto needs_one = [&](const Statement& inner) { return needs_its_own_stage(inner, loop); };
    switch (statement.kind) {
        case Statement::Kind::block: {
            const Expr& set = statement.args[0];
            if (scope_->step_timing == Timing::together) return true;
            return set.kind == Expr::Kind::few ? !is_small_number(set.args[0]) : !is_agent_or_list(set, loop);
        }
        case Statement::Kind::create: return !is_small_number(statement.args[0]);
        case Statement::Kind::repeat:
        case Statement::Kind::loop: return holds_agent_blocks(statement.body);
        default:
            return statement.network || std::ranges::any_of(statement.body, needs_one) ||
                   std::ranges::any_of(statement.otherwise, needs_one);
    }
}

void EventLoops::repeat(const Statement& loop, Reg count, const std::function<void(Reg, Reg)>& pass) {
    const auto needs_one = [&](const Statement& inner) { return needs_its_own_stage(inner, loop); };
    if (!b_.at_top_level() || scope_->in_prelude() || std::ranges::any_of(loop.body, needs_one))
        return b_.repeat(count, pass);

    ir::Block code = b_.nested([&] { stages_.serial([&] { b_.repeat(count, pass); }); });
    std::set<TableId> changing;
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.has(ir::Effect::writes_members)) changing.insert(inst.table);
    });
    // A stage may reorder a whole breed as it starts, which a loop with no passes should not pay for.
    b_.branch(b_.less(b_.number(0), count), [&] {
        if (changing.empty()) {
            b_.append(std::move(code));
        } else {
            run_in_batches(std::move(code.front()), changing);
        }
    });
}

Reg EventLoops::batch_length(const std::set<TableId>& changing) {
    Reg fewest = b_.infinity();
    for (const TableId table : changing)
        fewest =
            b_.op(Op::min, {fewest, b_.emit_value({.op = Op::population, .table = table}, ir::Type::number)});
    const Reg share = b_.op(Op::floor, {b_.multiply(fewest, b_.number(EventLoop::passes_per_pet))});
    return b_.add(share, b_.number(EventLoop::fewest_passes));
}

// The stage holds just the loop. It is run again and again, each time for the next batch of passes, until a
// batch falls short.
void EventLoops::run_in_batches(Inst stage, const std::set<TableId>& changing) {
    Inst& loop = stage.body.front();
    const Reg done = b_.declare(b_.integer(0));
    b_.repeat(b_.infinity(), [&](Reg, Reg) {
        const Reg first = b_.read(done);
        const Reg length = batch_length(changing);
        const Reg left = b_.subtract(loop.args[0], b_.op(Op::to_number, {first}));
        loop.args = {b_.select(b_.less(length, left), length, left)};

        const auto local = [&](ir::Type type) { return program_.regs.add({.type = type}); };
        const Regs pass = std::exchange(loop.results, {local(ir::Type::number), local(ir::Type::integer)});
        const Reg next = local(ir::Type::integer);
        ir::Block body = std::exchange(loop.body, {});
        loop.body = b_.nested([&] {
            b_.emit({.op = Op::add, .results = {pass[1]}, .args = {first, loop.results[1]}});
            b_.emit({.op = Op::to_number, .results = {pass[0]}, .args = {pass[1]}});
            b_.append(std::move(body));
            b_.emit({.op = Op::add, .results = {next}, .args = {pass[1], b_.integer(1)}});
            b_.assign(done, next);
        });
        b_.emit(std::move(stage));

        const Reg passes = b_.op(Op::to_number, {b_.subtract(b_.read(done), first)});
        b_.branch(b_.less(passes, length), [&] { b_.break_loop(); });
    });
}

}  // namespace shoal::check
