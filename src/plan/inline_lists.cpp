// `let near = birds in-radius r` fills a list. Where nothing that the query reads has changed since, a
// loop over that list can ask the query again instead. Fusion then makes all those loops one.
#include <algorithm>
#include <span>

#include "plan/effects.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Block;
using ir::Inst;
using ir::Op;

class Inliner {
public:
    Inliner(ir::Program& program, int list, std::span<const Inst> queries)
        : program_(program), list_(list), queries_(queries) {
        for (const Inst& query : queries) asked_.add(program, query);
    }

    // A query that holds queries is worth its list.
    [[nodiscard]] bool can_be_repeated() const {
        const auto is_its_list = [&](const Resource& written) {
            return written == Resource{Resource::Kind::list, list_};
        };
        const auto is_other_list = [&](const Resource& written) {
            return written.kind == Resource::Kind::list && !is_its_list(written);
        };
        return !asked_.changes_world && std::ranges::none_of(asked_.writes, is_other_list) &&
               std::ranges::none_of(queries_, [](const Inst& query) { return has_loop(query.body); });
    }

    // `written` grows by what the block writes.
    void rewrite(Block& block, Resources& written) {
        Block result;
        for (Inst& inst : block) {
            if (is_straight(inst)) {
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
                for (const Inst& query : queries_) result.push_back(with_body_of(inst, query));
            } else {
                result.push_back(std::move(inst));
            }
        }
        block = std::move(result);
    }

private:
    [[nodiscard]] bool can_ask_again(const Inst& loop, const Effects& effects,
                                     const Resources& written) const {
        if (!loop.is_each(ir::Over::list) || loop.index != list_ || effects.changes_world) return false;
        const bool stops_early =
            ir::contains(loop.body, [](const Inst& inst) { return inst.op == Op::enough; });
        if (stops_early && effects.can_fail && queries_.size() > 1) return false;
        return !written.contains({Resource::Kind::list, list_}) && !overlap(asked_.reads, written);
    }

    Inst with_fresh_regs(Inst inst) {
        Renaming renaming;
        ir::walk(inst, [&](Inst& inner) {
            for (ir::Reg& result : inner.results)
                result = renaming[result] = program_.add_reg(ir::RegInfo(program_.info(result)));
        });
        rename(inst, renaming);
        return inst;
    }

    Inst with_body_of(const Inst& loop, const Inst& query) {
        Inst copy = with_fresh_regs(query);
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
        Inst use = with_fresh_regs(loop);
        Renaming renaming;
        std::set<ir::Reg> others;
        for (std::size_t i = 0; i < use.ids.size(); ++i) {
            if (use.ids[i] == push.table) {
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

    ir::Program& program_;
    int list_;
    std::span<const Inst> queries_;
    Effects asked_;
};

void inline_list_at(ir::Program& program, Block& block, std::size_t clear) {
    const int list = block[clear].index;
    const auto is_push = [&](const Inst& inst) { return inst.op == Op::push && inst.index == list; };
    const auto fills = [&](const Inst& inst) {
        return inst.op == Op::each && ir::contains(inst.body, is_push);
    };
    const auto is_value = [](const Inst& inst) {
        return ir::nature_of(inst.op) == ir::Nature::pure || inst.op == Op::load;
    };
    const auto first =
        std::find_if_not(block.begin() + static_cast<std::ptrdiff_t>(clear) + 1, block.end(), is_value);
    const auto end = std::find_if_not(first, block.end(), fills);
    const auto ends_early = [](const Inst& query) {
        return ir::contains(query.body, [](const Inst& inst) { return inst.op == Op::enough; });
    };
    if (first == end || std::any_of(first, end, ends_early)) return;

    Inliner inliner(program, list, {first, end});
    if (!inliner.can_be_repeated()) return;
    Block rest(std::make_move_iterator(end), std::make_move_iterator(block.end()));
    Resources written;
    inliner.rewrite(rest, written);
    block.erase(end, block.end());
    std::ranges::move(rest, std::back_inserter(block));
}

}  // namespace

void inline_lists(ir::Program& program, Block& section) {
    for (std::size_t i = 0; i < section.size(); ++i) {
        if (section[i].op == Op::clear && !program.list_is_held[section[i].index])
            inline_list_at(program, section, i);
        inline_lists(program, section[i].body);
        inline_lists(program, section[i].otherwise);
    }
}

}  // namespace shoal::plan
