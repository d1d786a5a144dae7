#include "ir/cost.hpp"
#include "ir/program.hpp"

namespace shoal::ir {
namespace {

constexpr double most_to_speculate = 3 * Cost::slow;
constexpr double cost_of_a_jump = 60;  // when it is guessed wrong, as a jump on a mask often is
constexpr double least_to_compact = 3 * Cost::slow;
constexpr double most_to_blend = 12;
constexpr double most_to_copy = 50;
constexpr double least_for_wide_vectors = 100;
constexpr double cost_per_task = 500'000;

double passes_of(const Inst& inst) {
    switch (inst.op) {
        case Op::for_table: return 1000;
        case Op::for_neighbors: return 8;
        case Op::for_chain: return 2;
        case Op::for_list:
        case Op::for_places:
        case Op::for_nearest: return 10;
        default: return inst.is_loop() ? 20 : 1;
    }
}

int own_cost(const Inst& inst) {
    return info_of(inst.op).cost;
}

}  // namespace

double cost_of(const Inst& inst) {
    const double body = inst.unlikely ? 0 : passes_of(inst) * cost_of(inst.body);
    return own_cost(inst) + body + cost_of(inst.otherwise);
}

double cost_of(const Block& block) {
    double cost = 0;
    for (const Inst& inst : block) cost += cost_of(inst);
    return cost;
}

bool can_speculate(const Block& block) {
    const auto is_harmless = [](const Inst& inst) {
        return inst.is_pure() || inst.op == Op::load || inst.op == Op::read;
    };
    return std::ranges::all_of(block, is_harmless) && cost_of(block) <= most_to_speculate;
}

bool is_worth_a_jump(const Block& block) {
    return contains_effect(block, Effect::loops) || cost_of(block) > cost_of_a_jump;
}

bool only_sums_cheaply(const Block& block) {
    const auto does_more = [](const Inst& inst) {
        if (inst.is_pure()) return own_cost(inst) > Cost::cheap;
        return inst.op != Op::load && inst.op != Op::tally_at && inst.op != Op::accumulate &&
               inst.op != Op::branch;
    };
    return !contains(block, does_more) && !is_worth_a_jump(block);
}

bool only_scores_cheaply(const Block& block) {
    const auto does_more = [](const Inst& inst) {
        if (inst.is_pure()) return own_cost(inst) > Cost::slow;
        constexpr std::array harmless = {Op::load, Op::living, Op::tally_at,
                                         Op::read, Op::assign, Op::branch};
        return std::ranges::count(harmless, inst.op) == 0;
    };
    return !contains(block, does_more) && cost_of(block) <= cost_of_a_jump + Cost::slow;
}

bool only_appends_cheaply(const Block& block) {
    if (block.empty() || block.back().op != Op::append_item) return false;
    const auto is_cheap = [](const Inst& inst) { return inst.is_pure() && own_cost(inst) <= Cost::cheap; };
    const Inst& append = block.back();
    return (!append.field.exists() || append.table == memory_table) && cost_of(block) <= most_to_speculate &&
           std::all_of(block.begin(), block.end() - 1, is_cheap);
}

bool only_stores_cheaply(const Block& block) {
    const auto does_more = [](const Inst& inst) {
        if (inst.is_pure()) return own_cost(inst) > Cost::cheap;
        return inst.op != Op::load && inst.op != Op::check && inst.op != Op::store;
    };
    return std::ranges::count(block, Op::store, &Inst::op) > 0 && std::ranges::none_of(block, does_more) &&
           cost_of(block) <= most_to_blend;
}

bool only_follows_links(const Block& block, bool of_links) {
    const auto is_heavy = [](const Inst& inst) { return inst.is_pure() && own_cost(inst) > Cost::slow; };
    const auto is_over_links = [](const Inst& inst) {
        return inst.is_loop() && std::ranges::count(inst.body, Op::link_at, &Inst::op) > 0;
    };
    const auto gains_from_lanes = [&](const Inst& inst) {
        if (is_over_links(inst)) return contains(inst.body, is_heavy);
        return (inst.is_loop() && inst.op != Op::for_places) || (of_links && is_heavy(inst));
    };
    return (of_links || contains(block, is_over_links)) && !contains(block, gains_from_lanes);
}

bool is_worth_compacting(const Block& block) {
    double slow = 0;
    walk_all(block, [&](const Inst& inst) {
        if (inst.is_pure() && own_cost(inst) > Cost::cheap) slow += own_cost(inst);
    });
    return slow >= least_to_compact;
}

bool is_short_enough_to_copy(const Block& block) {
    return !contains_effect(block, Effect::loops) && cost_of(block) <= most_to_copy;
}

bool is_worth_precomputing(const Inst& inst) {
    return own_cost(inst) > Cost::cheap;
}

bool is_worth_wide_vectors(double cost_per_agent) {
    return cost_per_agent >= least_for_wide_vectors;
}

std::int64_t agents_per_task(double cost_per_agent) {
    return static_cast<std::int64_t>(cost_per_task / cost_per_agent);
}

}  // namespace shoal::ir
