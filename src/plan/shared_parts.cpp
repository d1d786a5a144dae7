#include "plan/shared_parts.hpp"

#include "plan/guards.hpp"
#include "plan/rewrite.hpp"
#include "plan/sources.hpp"

namespace shoal::plan {
namespace {

// Collects the instructions that a value comes from, if it depends on the candidate and level 0 alone.
class CandidateSlice {
public:
    CandidateSlice(const Inst& loop, const Levels& levels, const Resources& written)
        : loop_(loop), levels_(levels), written_(written), sources_(loop.body) {}

    // It adds nothing unless all is well, and the value reads one of the candidate's fields.
    bool add(Reg value) {
        const std::size_t before = order_.size();
        if (trace(value) && reads_candidate(value)) return true;
        order_.resize(before);
        return false;
    }

    [[nodiscard]] Block code() const {
        Block block;
        for (const Inst* inst : order_) block.push_back(*inst);
        return block;
    }

private:
    bool trace(Reg reg) {
        const Inst* inst = sources_.of(reg);
        if (inst == nullptr) return reg == loop_.result() || levels_.of(reg) == 0;
        if (std::ranges::count(order_, inst) > 0) return true;
        const bool loads_safely = inst->op == Op::load && !written_.contains(inst->field) &&
                                  (inst->table == ir::memory_table || inst->args[0] == loop_.result());
        if (!inst->is_pure() && !loads_safely) return false;
        if (!std::ranges::all_of(inst->args, [&](Reg arg) { return trace(arg); })) return false;
        order_.push_back(inst);
        return true;
    }

    [[nodiscard]] bool reads_candidate(Reg value) const {
        std::set<Reg> reading{loop_.result()};
        for (const Inst* inst : order_) {
            if (std::ranges::any_of(inst->args, [&](Reg arg) { return reading.contains(arg); }))
                reading.insert(inst->results.begin(), inst->results.end());
        }
        return reading.contains(value);
    }

    const Inst& loop_;
    const Levels& levels_;
    const Resources& written_;
    Sources sources_;
    std::vector<const Inst*> order_;
};

}  // namespace

Block count_all_then_subtract(ir::Program& program, const Inst& loop,
                              const std::function<bool(const Inst&)>& is_shared) {
    if (!counter_of(program, loop).exists()) return {};
    const Sources sources(loop.body);
    for (const Reg guard : guards_of(program, loop)) {
        const Reg left_out = sources.left_out_by(guard, loop);
        if (!left_out.exists()) continue;

        Block code;
        ir::Builder builder(program.regs, code);
        builder.where = loop.where;
        Inst all = loop;
        const Reg test = sources.of(guard)->args[0];
        remove_each(all.body, [&](const Inst& inst) { return inst.is_pure() && inst.result() == test; });
        rename(all.body, {{test, builder.boolean(false)}});
        if (!is_shared(all)) return {};

        Block subtraction = pass_for(program, all, left_out);
        ir::walk_all(subtraction, [&](Inst& inst) {
            if (inst.op == Op::accumulate) inst.args[1] = builder.number(-1);
        });
        builder.add(std::move(all));
        builder.branch(write_is_alive(loop.table, left_out, builder, loop.snapshot),
                       [&] { builder.add(std::move(subtraction)); });
        return code;
    }
    return {};
}

Block list_then_visit(ir::Program& program, const Inst& loop, const Levels& levels,
                      const Resources& written) {
    if (written.contains(loop.table)) return {};
    CandidateSlice slice(loop, levels, written);
    ir::Regs shared;
    for (const Reg guard : guards_of(program, loop)) {
        if (slice.add(guard)) shared.push_back(guard);
    }
    if (shared.empty()) return {};

    const ir::ListId list = program.lists.add({.is_long = true});
    Block code;
    ir::Builder builder(program.regs, code);
    builder.where = loop.where;
    Inst listing{
        .op = Op::for_table, .results = loop.results, .table = loop.table, .snapshot = loop.snapshot};
    listing.body = builder.nested([&] {
        builder.add(slice.code());
        Reg passes = shared.front();
        for (const Reg guard : std::span(shared).subspan(1)) passes = builder.op(Op::both, {passes, guard});
        const ir::Regs entry = {loop.result(), builder.number(0), builder.integer(0)};
        builder.branch(
            passes, [&] { builder.add({.op = Op::push, .args = entry, .table = loop.table, .list = list}); });
    });
    builder.add({.op = Op::clear, .list = list});
    builder.add(clone(program, listing));
    if (loop.op == Op::for_nearest) {
        Inst search = loop;
        search.among = list;
        builder.add(std::move(search));
        return code;
    }
    builder.add({.op = Op::for_list,
                 .results = loop.results,
                 .list = list,
                 .tables = {loop.table},
                 .snapshot = loop.snapshot,
                 .body = loop.body});
    return code;
}

}  // namespace shoal::plan
