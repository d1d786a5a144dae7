#include "check/statements/event_loops.hpp"

#include <limits>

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

// A large block needs threads, or grids that fit its newborns. An inner loop of events has its own batches.
bool EventLoops::needs_its_own_stage(const Statement& statement) const {
    const auto needs_one = [&](const Statement& inner) { return needs_its_own_stage(inner); };
    switch (statement.kind) {
        case Statement::Kind::block: {
            const Expr& set = statement.args[0];
            return scope_->step_timing == Timing::together || set.kind != Expr::Kind::few ||
                   !is_small_number(set.args[0]);
        }
        case Statement::Kind::create: return !is_small_number(statement.args[0]);
        case Statement::Kind::repeat:
        case Statement::Kind::loop: return holds_agent_blocks(statement.body);
        default:
            return std::ranges::any_of(statement.body, needs_one) ||
                   std::ranges::any_of(statement.otherwise, needs_one);
    }
}

void EventLoops::repeat(const Statement& loop, Reg count, const std::function<void(Reg, Reg)>& pass) {
    const auto needs_one = [&](const Statement& inner) { return needs_its_own_stage(inner); };
    if (!b_.at_top_level() || std::ranges::any_of(loop.body, needs_one)) return b_.repeat(count, pass);

    ir::Block code = b_.nested([&] { stages_.serial([&] { b_.repeat(count, pass); }); });
    std::set<TableId> changing;
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.has(ir::Effect::writes_members)) changing.insert(inst.table);
    });
    // A stage may reorder a whole breed as it starts, which a loop with no passes should not pay for.
    b_.branch(b_.less(b_.number(0), count), [&] {
        changing.empty() ? b_.append(std::move(code)) : run_in_batches(std::move(code.front()), changing);
    });
}

Reg EventLoops::batch_length(const std::set<TableId>& changing) {
    Reg fewest = b_.number(std::numeric_limits<double>::infinity());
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
    b_.repeat(b_.number(std::numeric_limits<double>::infinity()), [&](Reg, Reg) {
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
