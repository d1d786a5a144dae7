// `mean birds report (x)` inside a block would cost every bird a pass over all the others. A query whose
// inputs change less often than it is asked gets a memo, wherever it stands. Unlike hoisting, that costs
// nothing and raises no error if no agent asks.
#include "ir/cost.hpp"
#include "plan/memos.hpp"
#include "plan/obstacle.hpp"
#include "plan/rewrite.hpp"
#include "plan/shared_parts.hpp"

namespace shoal::plan {
namespace {

bool writes_list(const Inst& inst, ir::ListId list) {
    constexpr std::array measures{Op::median, Op::clusters, Op::components, Op::clustering};
    return inst.list == list && (inst.has(Effect::writes_list) || std::ranges::count(measures, inst.op) > 0);
}

// Whatever lies between a `clear` and the first use of its list is no part of the query.
void sink_clears(Block& block) {
    for (auto clear = block.end(); clear != block.begin();) {
        if ((--clear)->op != Op::clear) continue;
        const auto uses_it = [list = clear->list](const Inst& inst) {
            return inst.list == list || inst.among == list;
        };
        const auto first_use = std::find_if(clear + 1, block.end(), [&](const Inst& inst) {
            return ir::is_or_contains(inst, uses_it) || (!inst.only_reads() && inst.op != Op::declare);
        });
        std::rotate(clear, clear + 1, first_use);
    }
}

class Memoizer {
public:
    Memoizer(Planning& planning, Inst& stage)
        : planning_(planning),
          program_(planning.program),
          written_(effects_of(program_, stage).writes),
          levels_(program_),
          is_in_turn_(stage.op != Op::ask || find_obstacle(program_, stage)) {
        count_writers(stage.body, writers_);
    }

    // The block has `depth` loops around it, and runs as often as a value at level `often` changes.
    void run(Block& block, int depth, int often) {
        if (often > 0) sink_clears(block);
        for (std::size_t i = 0; i < block.size(); ++i) {
            if (often > 0 && !memoize_at(block, i, often)) split_at(block, i, often);
            Inst& inst = block[i];
            if (inst.op == Op::memoize) {
                const int level = levels_.of(inst.body);
                run(inst.body, depth, level);
                levels_.note_memo(inst, level);
                continue;
            }
            note_first_values(inst);
            if (loads_a_coordinate(program_, inst) || inst.op == Op::centre)
                coordinates_.insert(inst.results.begin(), inst.results.end());
            levels_.note(inst, depth, [&](int inner) {
                run(inst.body, inner, inner > depth ? inner : often);
                run(inst.otherwise, depth, often);
            });
        }
    }

private:
    using Writers = std::map<ir::ListId, int>;

    static void count_writers(std::span<const Inst> code, Writers& writers) {
        ir::walk_all(code, [&](const Inst& inst) {
            if (inst.has(Effect::writes_list)) ++writers[inst.list];
        });
    }

    void note_first_values(const Inst& inst) {
        ir::walk(inst, [&](const Inst& inner) {
            if (inner.has(Effect::writes_variable)) first_values_.erase(inner.variable());
        });
        if (inst.op == Op::declare && program_[inst.args[0]].constant)
            first_values_[inst.result()] = inst.args[0];
    }

    // The instructions from this one on that make up a query, if it starts one.
    [[nodiscard]] std::span<Inst> query_at(Block& block, std::size_t first) const {
        std::size_t end = first + 1;
        const auto writes_it = [&](const Inst& inst) { return writes_list(inst, block[first].list); };
        for (std::size_t i = end; block[first].op == Op::clear && i < block.size(); ++i) {
            if (writes_it(block[i]) || ir::contains(block[i].body, writes_it)) end = i + 1;
        }
        const std::span<Inst> query = std::span(block).subspan(first, end - first);
        const auto is_costly = [](const Inst& inst) {
            return inst.is_loop() || has_loop(inst.body) || has_loop(inst.otherwise) ||
                   inst.op == Op::append_item ||
                   (inst.is_pure() && ir::cost_of(inst) >= ir::Cost::transcendental);
        };
        return std::ranges::any_of(query, is_costly) && is_self_contained(query) ? query : std::span<Inst>();
    }

    // Whether all that it does is to set variables, and to fill lists that nothing else changes.
    [[nodiscard]] bool is_self_contained(std::span<const Inst> query) const {
        Effects effects;
        for (const Inst& inst : query) effects.add(program_, inst);
        Writers writers;
        count_writers(query, writers);
        const auto has_all_writers = [&](const auto& entry) {
            return writers_.at(entry.first) == entry.second;
        };
        const auto must_stay = [](const Inst& inst) {
            return inst.op == Op::memoize || inst.op == Op::part || inst.op == Op::declare;
        };
        return !effects.is_observable && !has_break(query) && std::ranges::all_of(writers, has_all_writers) &&
               std::ranges::none_of(query, must_stay);
    }

    bool memoize_at(Block& block, std::size_t first, int often) {
        const std::span<Inst> query = query_at(block, first);
        if (query.empty()) return false;
        const int level = levels_.of(query);
        const bool is_arithmetic = query.front().is_pure();
        if (level == 0) {
            if (!is_arithmetic)
                planning_.record(query.front().where,
                                 "a query that is the same for all askers is answered once");
            wrap(block, first, query.size(), ir::Sharing::all_askers);
        } else if (level < often && !is_arithmetic) {
            planning_.record(query.front().where,
                             "a query inside a loop is answered once for all its passes");
            wrap(block, first, query.size(), ir::Sharing::asker);
        } else if (is_for_a_group(query)) {
            planning_.record(query.front().where,
                             "a query is answered once for all askers with the same key");
            wrap(block, first, query.size(), ir::Sharing::group);
        } else {
            return false;
        }
        return true;
    }

    // A memo for each key keeps no list, but nothing else reads the list of a median.
    bool is_for_a_group(std::span<const Inst> query) {
        const bool is_median = query.size() == 3 && query.back().op == Op::median;
        const Inst& loop = query[is_median ? 1 : 0];
        return is_same_for_a_group(loop, is_median ? query.back().list : ir::ListId()) &&
               grouped_.insert(loop.result()).second;
    }

    // A query that is given an agent or a position, such as its asker's, would seldom be asked twice.
    [[nodiscard]] bool is_same_for_a_group(const Inst& loop, ir::ListId own_list = {}) const {
        if (loop.op != Op::for_matches || loop.field == program_[loop.table].id) return false;
        const Effects effects = effects_of(program_, loop);
        const auto is_changed = [&](const Resource& read) {
            return !std::holds_alternative<Reg>(read) && read != Resource(own_list) &&
                   written_.contains(read);
        };
        const auto is_particular = [&](Reg input) {
            const bool is_agent_or_place = program_[input].table.exists() || coordinates_.contains(input);
            return is_agent_or_place && levels_.of(input) > 0 && !effects.writes.contains(input);
        };
        return !writes_a_list(effects, own_list) && std::ranges::none_of(effects.reads, is_changed) &&
               std::ranges::none_of(ir::inputs_of(program_, loop), is_particular);
    }

    void wrap(Block& block, std::size_t first, std::size_t count, ir::Sharing sharing) {
        wrap_in_memo(program_, block, {first, count}, sharing, first_values_);
    }

    // On threads, a `nearest` has a tree of those that pass instead. With a list, its filters meet other
    // candidates, and so might meet other errors.
    [[nodiscard]] bool may_visit_a_list(const Inst& loop) const {
        if (loop.op != Op::for_nearest) return loop.op == Op::for_table;
        return is_in_turn_ && !loop.among.exists() && !can_tell_its_candidates(loop);
    }

    void split_at(Block& block, std::size_t at, int often) {
        const Inst& loop = block[at];
        const auto is_shared = [&](const Inst& all) {
            return levels_.of({&all, 1}) == 0 || is_same_for_a_group(all);
        };
        Block parts;
        if (loop.op == Op::for_table || loop.op == Op::for_matches)
            parts = count_all_then_subtract(program_, loop, is_shared);
        if (parts.empty() && may_visit_a_list(loop))
            parts = list_then_visit(program_, loop, levels_, written_);
        if (parts.empty()) return;
        if (parts.front().op == Op::clear) count_writers(std::span(parts).first(2), writers_);
        planning_.record(loop.where, "the part of a query that is the same for all askers is split off");
        const auto place = block.erase(block.begin() + static_cast<std::ptrdiff_t>(at));
        block.insert(place, std::make_move_iterator(parts.begin()), std::make_move_iterator(parts.end()));
        memoize_at(block, at, often);
    }

    Planning& planning_;
    ir::Program& program_;
    Resources written_;
    Levels levels_;
    bool is_in_turn_;
    Writers writers_;            // how many instructions of the stage change each list
    Renaming first_values_;      // of the variables that still hold the constant that they were declared with
    std::set<Reg> coordinates_;  // of agents
    std::set<Reg> grouped_;      // the candidates of loops that have a memo for each key
};

}  // namespace

void memoize_invariants(Planning& planning) {
    planning.for_each_stage([&](Inst& stage) { Memoizer(planning, stage).run(stage.body, 0, 0); });
}

}  // namespace shoal::plan
