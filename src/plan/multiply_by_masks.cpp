// Without AVX-512, adding a term under a mask takes two instructions: one clears its idle lanes, and one
// adds. A fused multiply-add of the term by 1 or 0 does both, and rounds just as the addition would.
//
// The exception is a term that is infinite or NaN on an idle lane, which makes the sum NaN. So if an asker
// is left with such a sum, the loop is run again, in the ordinary way.
#include "plan/passes.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {
namespace {

// Each mask must first be turned into numbers, and the sums must be tested afterwards.
constexpr std::size_t fewest_terms = 3;

bool only_sums(const Inst& loop) {
    const auto does_more = [](const Inst& inst) {
        return !inst.is_pure() && inst.op != Op::load && inst.op != Op::branch && inst.op != Op::accumulate;
    };
    return loop.op == Op::for_runs && !ir::contains(loop.body, does_more);
}

std::set<Reg> sums_of(const Inst& loop) {
    std::set<Reg> sums;
    ir::walk_all(loop.body, [&](const Inst& inst) {
        if (inst.op == Op::accumulate) sums.insert(inst.variable());
    });
    return sums;
}

// A sum that outlives the block would be spoilt on lanes that are idle throughout it, and so are never
// tested.
bool declares_all(const Block& block, const std::set<Reg>& sums) {
    const auto declares_one = [&](const Inst& inst) {
        return inst.op == Op::declare && sums.contains(inst.variable());
    };
    return std::ranges::count_if(block, declares_one) == std::ssize(sums);
}

// Terms such as offset / distance are left out, since they are NaN on the lane whose asker is the candidate.
std::vector<Inst*> find_finite_terms(const ir::Program& program, Inst& loop) {
    std::set<Reg> doubtful;
    const auto is_doubtful = [&](Reg reg) { return doubtful.contains(reg); };
    std::vector<Inst*> terms;
    ir::walk_all(loop.body, [&](Inst& inst) {
        if (info_of(inst.op).cost > ir::Cost::cheap || std::ranges::any_of(inst.args, is_doubtful)) {
            doubtful.insert(inst.results.begin(), inst.results.end());
        } else if (inst.op == Op::accumulate && program[inst.variable()].type == ir::Type::number) {
            terms.push_back(&inst);
        }
    });
    return terms;
}

Reg write_is_any_nan(const std::vector<Reg>& sums, ir::Builder& builder) {
    Reg are_numbers;
    for (const Reg sum : sums) {
        const Reg value = builder.op(Op::read, {sum});
        const Reg is_number = builder.op(Op::equal, {value, value});
        are_numbers = are_numbers.exists() ? builder.op(Op::both, {are_numbers, is_number}) : is_number;
    }
    return builder.op(Op::any_lane, {builder.op(Op::invert, {are_numbers})});
}

// `given` is a loop, or a branch to the two versions of one that skip_wrapping() has made. The version that
// wraps serves for the second attempt too. It gives nothing if the loop is better left alone.
Block in_two_attempts(Planning& planning, const Block& block, const Inst& given) {
    const bool has_versions = given.op == Op::branch && given.body.size() == 1 && given.otherwise.size() == 1;
    const Inst& general = has_versions ? given.otherwise.front() : given;
    if (!only_sums(general) || !declares_all(block, sums_of(general))) return {};

    Inst quick = clone(planning.program, has_versions ? given.body.front() : given);
    const std::vector<Inst*> terms = find_finite_terms(planning.program, quick);
    if (terms.size() < fewest_terms) return {};
    std::vector<Reg> at_risk;
    for (Inst* term : terms) {
        term->multiplied = true;
        at_risk.push_back(term->variable());
    }

    Block code;
    ir::Builder builder(planning.program.regs, code);
    builder.where = given.where;
    std::map<Reg, Reg> starts;
    for (const Reg sum : sums_of(general)) starts[sum] = builder.op(Op::read, {sum});
    const Reg is_to_do =
        builder.add({.op = Op::declare, .args = {builder.boolean(true)}, .uniform = true}, ir::Type::boolean);
    builder.branch(has_versions ? given.args[0] : builder.boolean(true), [&] {
        builder.add(std::move(quick));
        builder.assign(is_to_do, write_is_any_nan(at_risk, builder));
    });
    builder.branch(builder.op(Op::read, {is_to_do}), [&] {
        for (const auto& [sum, start] : starts) builder.assign(sum, start);
        Inst seldom_run = general;
        for (Inst& inst : seldom_run.body) inst.is_self_test = false;
        builder.add(std::move(seldom_run));
    });
    return code;
}

void multiply_in(Planning& planning, Block& block) {
    for (Inst& inst : block) {
        if (inst.op == Op::with_lanes) continue;
        multiply_in(planning, inst.body);
        multiply_in(planning, inst.otherwise);
    }
    // From the end, so that what is put in does not move the places that are still to come.
    for (auto place = std::ssize(block) - 1; place > 0; --place) {
        if (block[place - 1].op != Op::find_runs) continue;
        const Block code = in_two_attempts(planning, block, block[place]);
        if (code.empty()) continue;
        planning.record(block[place].where, "each term of a sum is masked and added by one instruction");
        block.insert(block.erase(block.begin() + place), code.begin(), code.end());
    }
}

}  // namespace

void multiply_by_masks(Planning& planning) {
    if (!planning.plan.target.multiplies_by_masks) return;
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (code.lanes > 1) multiply_in(planning, code.holder.body);
    });
}

}  // namespace shoal::plan
