// A sum that only ever adds 1, or some other count, is kept as an integer. That adds faster, and in any
// order.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// The numbers that were read from an integer variable, and those integers.
Renaming find_counts(const Block& code) {
    std::set<Reg> read;
    Renaming counts;
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.op == Op::read) read.insert(inst.result());
        if (inst.op == Op::to_number && read.contains(inst.args[0])) counts[inst.result()] = inst.args[0];
    });
    return counts;
}

std::set<Reg> find_counters(const ir::Program& program, const Block& code, const Renaming& counts) {
    const auto is = [&](Reg reg, double value) {
        return program[reg].type == ir::Type::number && program[reg].constant == ir::word_of(value);
    };
    const auto is_count = [&](Reg reg) {
        return counts.contains(reg) && program[counts.at(reg)].type == ir::Type::integer;
    };
    std::set<Reg> counters;
    std::set<Reg> others;
    ir::walk_all(code, [&](const Inst& inst) {
        if (!inst.has(Effect::writes_variable)) return;
        if (inst.op == Op::accumulate && (is(inst.args[1], 1) || is_count(inst.args[1]))) {
            counters.insert(inst.variable());
        } else if (inst.op != Op::declare || !is(inst.args[0], 0)) {
            others.insert(inst.variable());
        }
    });
    std::erase_if(counters, [&](Reg variable) { return others.contains(variable); });
    return counters;
}

}  // namespace

void count_in_integers(Planning& planning) {
    const Renaming counts = find_counts(planning.code);
    const std::set<Reg> counters = find_counters(planning.program, planning.code, counts);
    for (const Reg counter : counters) planning.program.regs[counter].type = ir::Type::integer;
    const auto uses_a_counter = [&](const Inst& inst) {
        return inst.has(Effect::reads_variable | Effect::writes_variable) &&
               counters.contains(inst.variable());
    };
    replace_each(planning.program, planning.code, uses_a_counter, [&](Inst& inst, ir::Builder& builder) {
        if (inst.op == Op::read)
            return builder.add(
                {.op = Op::to_number, .results = inst.results, .args = {builder.op(Op::read, inst.args)}});
        if (inst.op == Op::declare) planning.record(inst.where, "a count is kept as an integer");
        const auto count = counts.find(inst.args.back());
        inst.args.back() =
            count != counts.end() ? count->second : builder.integer(inst.op == Op::declare ? 0 : 1);
        builder.add(std::move(inst));
    });
}

}  // namespace shoal::plan
