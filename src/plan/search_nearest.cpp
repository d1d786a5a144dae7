// Chooses how each `for_nearest` finds its agents. With no filter, one search of a tree does. Otherwise the
// tree gives candidates in growing batches, and if too few of them pass, a scan of all takes over.
#include <limits>

#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

using ir::Type;

// To meet one agent in order of distance costs what a scan of hundreds does.
constexpr double scanned_for_each_met = 1024;
constexpr double always_met = 8;
constexpr double shortest_list_to_search = 200;
constexpr double batch_growth = 3;

// A scan needs copies of the filters, which may hold such searches in turn. This bounds the growth.
constexpr std::size_t most_instructions_to_copy = 50'000;

class NearestSearch {
public:
    NearestSearch(ir::Program& program, const Inst& loop, ir::GridId grid, ir::Builder& builder)
        : program_(program), loop_(loop), grid_(grid), b_(builder), wanted_(loop.args[0]) {}

    [[nodiscard]] bool has_no_filter() const {
        const bool always_pushes =
            std::ranges::any_of(loop_.body, [&](const Inst& inst) { return is_its_push(inst); });
        return always_pushes && !can_tell_its_candidates(loop_);
    }

    // A scan gets past a failing filter by leaving it, which would leave a memo half made. It would also show
    // lines for candidates that the language never tests.
    [[nodiscard]] bool can_scan() const {
        return !ir::contains(loop_.body, [](const Inst& inst) {
            return inst.op == Op::end_line ||
                   (inst.op == Op::memoize && ir::contains_effect(inst.body, Effect::may_fail));
        });
    }

    void write_one_search() { push_nearest(b_.number(0), wanted_, loop_.list); }

    void write_batches_then_scan() {
        const Reg members =
            loop_.among.exists()
                ? size_of(loop_.among)
                : b_.add({.op = Op::table_size, .table = loop_.table, .snapshot = loop_.snapshot},
                         Type::number);
        const Reg is_short = loop_.among.exists()
                                 ? b_.op(Op::less, {members, b_.number(shortest_list_to_search)})
                                 : b_.boolean(false);
        const Reg must_scan = b_.op(Op::declare, {is_short});
        const Reg share = b_.op(Op::multiply, {members, b_.number(1 / scanned_for_each_met)});
        const Reg patience = b_.op(Op::add, {share, b_.number(always_met)});
        const auto give_up_if_slow = [&](Reg met) {
            b_.branch(b_.op(Op::less, {patience, met}), [&] {
                b_.assign(must_scan, b_.boolean(true));
                b_.add({.op = Op::break_loop});
            });
        };
        b_.branch(b_.op(Op::invert, {is_short}), [&] { write_batches(give_up_if_slow); });
        const Reg scans = b_.op(Op::read, {must_scan});
        b_.add(
            {.op = Op::branch, .args = {scans}, .unlikely = true, .body = b_.nested([&] { write_scan(); })});
    }

    void write_batches(const std::function<void(Reg met)>& before_each = {}) {
        const ir::ListId batch = program_.lists.add({});
        const Reg met = b_.op(Op::declare, {b_.number(0)});
        const Reg is_any_wanted = b_.op(Op::less_equal, {b_.number(1), wanted_});
        const Reg endless = b_.number(std::numeric_limits<double>::infinity());
        Inst repeat{.op = Op::repeat,
                    .results = {b_.fresh(Type::number), b_.fresh(Type::integer)},
                    .args = {b_.op(Op::select, {is_any_wanted, endless, b_.number(0)})}};
        repeat.body = b_.nested([&] {
            const Reg from = b_.op(Op::read, {met});
            if (before_each) before_each(from);
            const Reg more = b_.op(Op::multiply, {b_.op(Op::add, {from, wanted_}), b_.number(batch_growth)});
            b_.add({.op = Op::clear, .list = batch});
            push_nearest(from, b_.op(Op::add, {from, more}), batch);
            b_.add(filter_until_enough(batch));
            b_.add({.op = Op::accumulate, .args = {met, more}});
            const Reg is_last = b_.op(Op::less, {size_of(batch), more});
            break_if(b_, b_.op(Op::either, {has_enough(b_), is_last}));
        });
        b_.add(std::move(repeat));
    }

private:
    [[nodiscard]] bool is_its_push(const Inst& inst) const {
        return inst.op == Op::push && inst.list == loop_.list;
    }
    [[nodiscard]] bool may_fail() const { return ir::contains_effect(loop_.body, Effect::may_fail); }

    Reg size_of(ir::ListId list) { return b_.add({.op = Op::list_size, .list = list}, Type::number); }

    Reg has_enough(ir::Builder& builder) const {
        const Reg found = builder.add({.op = Op::list_size, .list = loop_.list}, Type::number);
        return builder.op(Op::less_equal, {wanted_, found});
    }

    static void break_if(ir::Builder& builder, Reg condition) {
        builder.branch(condition, [&] { builder.add({.op = Op::break_loop}); });
    }

    void push_nearest(Reg from, Reg to, ir::ListId list) {
        Inst search{.op = Op::push_nearest,
                    .args = {from, to},
                    .table = loop_.table,
                    .list = list,
                    .grid = grid_,
                    .mark = loop_.mark,
                    .snapshot = loop_.snapshot};
        search.args.insert(search.args.end(), loop_.args.begin() + 1, loop_.args.end());
        b_.add(std::move(search));
    }

    // A copy of the body, as a loop over a list, or else over the whole table.
    Inst copy_over(ir::ListId list) {
        Inst copy = clone(program_, loop_);
        Inst loop{
            .op = Op::for_table, .results = copy.results, .table = loop_.table, .snapshot = loop_.snapshot};
        if (list.exists())
            loop = {.op = Op::for_list,
                    .results = copy.results,
                    .list = list,
                    .tables = {loop_.table},
                    .snapshot = loop_.snapshot};
        loop.body = std::move(copy.body);
        return loop;
    }

    Inst filter_until_enough(ir::ListId batch) {
        Inst loop = copy_over(batch);
        const auto push_and_test = [&](Inst& push, ir::Builder& builder) {
            builder.add(std::move(push));
            break_if(builder, has_enough(builder));
        };
        replace_each(program_, loop.body, [&](const Inst& inst) { return is_its_push(inst); }, push_and_test);
        return loop;
    }

    // The language tests only the nearest, so a scan must not fail on one that is farther away. It keeps the
    // nearest of those that pass or fail, and then tests these in earnest.
    void write_scan() {
        b_.add({.op = Op::clear, .list = loop_.list});
        Inst scan = copy_over(loop_.among);
        if (may_fail()) push_on_failure(scan);
        Block body = std::exchange(scan.body, {});
        b_.in_block(scan.body, [&] {
            const Reg is_skipped = b_.op(Op::equal, {scan.result(), loop_.args[1]});
            b_.branch(b_.op(Op::invert, {is_skipped}), [&] { b_.add(std::move(body)); });
        });
        b_.add(std::move(scan));
        b_.add({.op = Op::keep, .args = {wanted_}, .list = loop_.list});
        if (!may_fail()) return;

        Inst test = copy_over(loop_.list);
        remove_each(test.body, [&](const Inst& inst) { return is_its_push(inst); });
        b_.add(std::move(test));
    }

    void push_on_failure(Inst& scan) {
        const Inst ranking{.op = Op::scope, .body = push_with_its_sources(scan.body)};
        const ir::LabelId next_candidate = program_.new_label();
        replace_each(program_, scan.body, Op::check, [&](const Inst& check, ir::Builder& builder) {
            builder.branch(builder.op(Op::invert, {check.args[0]}), [&] {
                builder.add(clone(program_, ranking).body);
                builder.add({.op = Op::leave, .label = next_candidate});
            });
        });
        Inst scope{.op = Op::scope, .label = next_candidate, .body = std::exchange(scan.body, {})};
        scan.body.push_back(std::move(scope));
    }

    // These only load the candidate's position and id, and compute its distance.
    [[nodiscard]] Block push_with_its_sources(const Block& body) const {
        std::vector<const Inst*> all;
        ir::walk_all(body, [&](const Inst& inst) { all.push_back(&inst); });
        std::set<Reg> used;
        Block slice;
        for (const Inst* inst : all | std::views::reverse) {
            const auto is_used = [&](Reg result) { return used.contains(result); };
            if (!is_its_push(*inst) && std::ranges::none_of(inst->results, is_used)) continue;
            used.insert(inst->args.begin(), inst->args.end());
            slice.push_back(*inst);
        }
        std::ranges::reverse(slice);
        return slice;
    }

    ir::Program& program_;
    const Inst& loop_;
    ir::GridId grid_;
    ir::Builder& b_;
    Reg wanted_;
};

// A kernel searches a tree or a diagram, and this grid only puts neighbours side by side.
ir::GridId grid_for_nearest(ir::Program& program, Inst& stage, ir::TableId table) {
    if (!program[table].is_mobile()) return {};
    const ir::GridNeed need{table};
    const auto found = std::ranges::find(stage.grids, need, [&](ir::GridId grid) { return program[grid]; });
    return found != stage.grids.end() ? *found : stage.grids.emplace_back(program.grids.add(need));
}

}  // namespace

void search_nearest(Planning& planning) {
    std::size_t copied = 0;
    planning.for_each_stage([&](Inst& stage) {
        ir::walk_all(stage.body, [&](Inst& inst) {
            if (inst.op == Op::push_voronoi)
                inst.grid = grid_for_nearest(planning.program, stage, inst.table);
        });
        const auto write = [&](const Inst& loop, ir::Builder& builder) {
            NearestSearch search(planning.program, loop,
                                 grid_for_nearest(planning.program, stage, loop.table), builder);
            if (search.has_no_filter()) {
                planning.record(loop.where, "one search finds the nearest");
                return search.write_one_search();
            }
            copied += ir::count_instructions(loop.body);
            if (search.can_scan() && copied <= most_instructions_to_copy) {
                planning.record(loop.where, "the nearest are filtered in batches, or by a scan if few pass");
                return search.write_batches_then_scan();
            }
            planning.record(loop.where, "the nearest are filtered in batches");
            search.write_batches();
        };
        replace_each(planning.program, stage.body, Op::for_nearest, write);
    });
}

}  // namespace shoal::plan
