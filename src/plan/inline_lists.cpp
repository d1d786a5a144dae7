// `let near = birds in-radius r` fills a list. Where nothing that the query reads has changed since, a
// loop over that list can ask the query again instead. Fusion then makes all those loops one.
#include <span>

#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

class Inliner {
public:
    Inliner(Planning& planning, ir::ListId list, std::span<const Inst> queries)
        : planning_(planning), program_(planning.program), list_(list), queries_(queries) {
        for (const Inst& query : queries) asked_.add(program_, query);
    }

    // A query that holds other queries costs more to repeat than its list does to keep. It may still move.
    [[nodiscard]] bool can_be_repeated(bool is_used_once) const {
        // One that skips whoever is already on the list would find nobody the second time.
        if (asked_.reads.contains(list_)) return false;
        return !asked_.is_observable && !writes_a_list(asked_, list_) &&
               ((is_used_once && !asked_.may_fail) || !holds_queries());
    }

    // `written` grows by what the block writes.
    void rewrite(Block& block, Resources& written) {
        Block result;
        for (Inst& inst : block) {
            if (is_conditional(inst)) {
                Resources other_way = written;
                rewrite(inst.body, written);
                rewrite(inst.otherwise, other_way);
                written.merge(other_way);
                result.push_back(std::move(inst));
                continue;
            }
            const Effects effects = effects_of(program_, inst);
            written.insert(effects.writes.begin(), effects.writes.end());
            if (can_ask_again(inst, effects, written)) {
                planning_.record(inst.where,
                                 "a named set is searched for where it is used, and not kept as a list");
                for (const Inst& query : queries_) result.push_back(with_body_of(inst, query));
            } else {
                if (is_unchanged(written) && !holds_queries()) test_in_place(inst.body);
                result.push_back(std::move(inst));
            }
        }
        block = std::move(result);
    }

private:
    [[nodiscard]] bool can_ask_again(const Inst& loop, const Effects& effects,
                                     const Resources& written) const {
        if (loop.op != Op::for_list || loop.list != list_ || effects.is_observable) return false;
        const bool stops_early = ir::contains_effect(loop.body, Effect::leaves_loop);
        if (stops_early && effects.may_fail && queries_.size() > 1) return false;
        return is_unchanged(written);
    }

    [[nodiscard]] bool is_unchanged(const Resources& written) const {
        return !written.contains(list_) && !overlap(asked_.reads, written);
    }

    [[nodiscard]] bool holds_queries() const {
        return std::ranges::any_of(queries_, [](const Inst& query) { return has_loop(query.body); });
    }

    // An agent is on the list if it passes the filters that filled it.
    void test_in_place(Block& block) {
        const auto query_of = [&](const Inst& test) {
            return std::ranges::find_if(queries_, [&](const Inst& query) {
                return query.op == Op::for_table && query.table == test.table;
            });
        };
        const auto is_test = [&](const Inst& inst) {
            return inst.op == Op::list_has && inst.list == list_ && query_of(inst) != queries_.end();
        };
        replace_each(program_, block, is_test, [&](const Inst& test, ir::Builder& builder) {
            planning_.record(test.where,
                             "a named set is searched for where it is used, and not kept as a list");
            const Reg is_listed = builder.op(Op::declare, {builder.boolean(false)});
            Block pass = pass_for(program_, *query_of(test), test.args[0]);
            remove_each(pass, [](const Inst& inst) { return inst.op == Op::check; });
            replace_each(program_, pass, Op::push, [&](const Inst&, ir::Builder& inside) {
                inside.assign(is_listed, inside.boolean(true));
            });
            builder.add(std::move(pass));
            builder.add({.op = Op::read, .results = test.results, .args = {is_listed}});
        });
    }

    Inst with_body_of(const Inst& loop, const Inst& query) {
        Inst copy = clone(program_, query);
        replace_pushes(copy.body, loop);
        return copy;
    }

    void replace_pushes(Block& block, const Inst& loop) {
        Block result;
        for (Inst& inst : block) {
            if (inst.op == Op::check) continue;  // it passed when the list was filled
            if (inst.op != Op::push) {
                replace_pushes(inst.body, loop);
                replace_pushes(inst.otherwise, loop);
                result.push_back(std::move(inst));
                continue;
            }
            std::ranges::move(body_for(loop, inst), std::back_inserter(result));
        }
        block = std::move(result);
    }

    // A loop over several tables has a branch for each; only the pushed agent's is wanted.
    Block body_for(const Inst& loop, const Inst& push) {
        Inst use = clone(program_, loop);
        Renaming renaming;
        std::set<ir::Reg> others;
        for (std::size_t i = 0; i < use.tables.size(); ++i) {
            if (use.tables[i] == push.table) {
                renaming[use.results[i]] = push.args[0];
            } else {
                others.insert(use.results[i]);
            }
        }
        Block body;
        for (Inst& inst : use.body) {
            const auto is_other = [&](ir::Reg reg) { return others.contains(reg); };
            if (std::ranges::any_of(inst.args, is_other)) {
                others.insert(inst.results.begin(), inst.results.end());
                continue;
            }
            rename(inst, renaming);
            body.push_back(std::move(inst));
        }
        return body;
    }

    Planning& planning_;
    ir::Program& program_;
    ir::ListId list_;
    std::span<const Inst> queries_;
    Effects asked_;
};

void inline_list_at(Planning& planning, Block& block, std::size_t clear) {
    const ir::ListId list = block[clear].list;
    const auto is_push = [&](const Inst& inst) { return inst.op == Op::push && inst.list == list; };
    const auto fills = [&](const Inst& inst) {
        return inst.is_loop() && inst.op != Op::for_nearest && ir::contains(inst.body, is_push);
    };
    const auto is_value = [](const Inst& inst) {
        return inst.is_pure() || inst.op == Op::load || inst.op == Op::find_matches ||
               inst.op == Op::link_run;
    };
    const auto first =
        std::find_if_not(block.begin() + static_cast<std::ptrdiff_t>(clear) + 1, block.end(), is_value);
    const auto end = std::find_if_not(first, block.end(), fills);
    const auto ends_early = [](const Inst& query) { return has_break(query.body); };
    if (first == end || std::any_of(first, end, ends_early)) return;

    Inliner inliner(planning, list, {first, end});
    const std::span<const Inst> later(end, block.end());
    int uses = 0;
    ir::walk_all(later, [&](const Inst& inst) { uses += inst.list == list || inst.among == list ? 1 : 0; });
    if (!inliner.can_be_repeated(uses == 1)) return;
    Block rest(std::make_move_iterator(end), std::make_move_iterator(block.end()));
    Resources written;
    inliner.rewrite(rest, written);
    block.erase(end, block.end());
    std::ranges::move(rest, std::back_inserter(block));
}

void inline_lists_in(Planning& planning, Block& block) {
    for (std::size_t i = 0; i < block.size(); ++i) {
        if (block[i].op == Op::clear && !planning.program[block[i].list].top_level)
            inline_list_at(planning, block, i);
        inline_lists_in(planning, block[i].body);
        inline_lists_in(planning, block[i].otherwise);
    }
}

}  // namespace

void inline_lists(Planning& planning) {
    inline_lists_in(planning, planning.code);
}

}  // namespace shoal::plan
