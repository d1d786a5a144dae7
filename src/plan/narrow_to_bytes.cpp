// Counts of neighbours fit a byte, and a vector holds eight times as many bytes as numbers.
#include <cmath>

#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Type;

class Narrower {
public:
    Narrower(ir::Program& program, Reg agent) : program_(program), agent_(agent), nearby_{agent} {}

    bool run(Block& body) {
        bound_sums(body, 1);
        if (!fits(body)) return false;
        rewrite(body);
        for (const auto& [reg, bound] : bounds_) program_.regs[reg].type = Type::byte;
        return true;
    }

private:
    static constexpr double too_large = 128;

    [[nodiscard]] bool is_number(Reg reg) const { return program_[reg].type == Type::number; }

    // A bound on the size of a whole number.
    [[nodiscard]] double bound(Reg reg) const {
        if (const auto found = bounds_.find(reg); found != bounds_.end()) return found->second;
        const double value = ir::number_of(program_[reg].constant.value_or(ir::word_of(too_large)));
        return value == std::floor(value) ? std::abs(value) : too_large;
    }

    void bound_sums(const Block& block, double passes) {
        for (const Inst& inst : block) {
            if (inst.op == Op::declare && is_number(inst.result()))
                bounds_[inst.result()] = bound(inst.args[0]);
            if (inst.op == Op::accumulate) bounds_[inst.args[0]] += passes * bound(inst.args[1]);
            bound_sums(inst.body, inst.is_loop() ? passes * patch_directions.size() : passes);
            bound_sums(inst.otherwise, passes);
        }
    }

    bool fits(const Block& block) {
        return std::ranges::all_of(
            block, [&](const Inst& inst) { return fits(inst) && fits(inst.body) && fits(inst.otherwise); });
    }

    bool fits(const Inst& inst) {
        const auto gives = [&](double size) {
            return !is_number(inst.result()) || (bounds_[inst.result()] = size) < too_large;
        };
        const auto is_byte = [&](Reg reg) {
            return program_[reg].type == Type::boolean || program_[reg].type == Type::byte;
        };
        switch (inst.op) {
            case Op::both:
            case Op::either:
            case Op::invert:
            case Op::branch:
            case Op::break_loop:
            case Op::may_break:
            case Op::accumulate: return true;
            case Op::less:
            case Op::less_equal:
            case Op::equal: return program_[inst.args[0]].type != Type::integer;
            case Op::declare: return is_byte(inst.result()) || bound(inst.result()) < too_large;
            case Op::read: return gives(bound(inst.args[0]));
            case Op::assign:
            case Op::store: return is_byte(inst.args[1]);
            case Op::add:
            case Op::subtract:
                return is_number(inst.result()) && gives(bound(inst.args[0]) + bound(inst.args[1]));
            case Op::select:
                return is_byte(inst.result()) || (is_number(inst.result()) &&
                                                  gives(std::max(bound(inst.args[1]), bound(inst.args[2]))));
            case Op::load: return is_byte(inst.result()) && nearby_.contains(inst.args[0]);
            case Op::contribute: return inst.reduction == ir::Reduction::count;
            case Op::for_neighbors: nearby_.insert(inst.results.front()); return inst.args[0] == agent_;
            default: return false;
        }
    }

    void rewrite(Block& block) {
        Block result;
        for (Inst& inst : block) {
            const auto is_wide = [&](Reg arg) { return is_number(arg) && bound(arg) >= too_large; };
            const bool stays_wide = std::ranges::any_of(inst.args, is_wide);
            for (Reg& arg : inst.args) {
                if (!is_number(arg) || inst.op == Op::contribute) continue;
                const std::optional<ir::Word> constant = program_[arg].constant;
                if (!stays_wide && constant) {
                    const auto value = static_cast<std::int64_t>(ir::number_of(*constant));
                    arg = program_.regs.add({.type = Type::byte, .constant = static_cast<ir::Word>(value)});
                } else if (stays_wide && bounds_.contains(arg)) {
                    result.push_back(
                        {.op = Op::to_number, .results = {program_.regs.add({})}, .args = {arg}});
                    arg = result.back().result();
                }
            }
            rewrite(inst.body);
            rewrite(inst.otherwise);
            result.push_back(std::move(inst));
        }
        block = std::move(result);
    }

    ir::Program& program_;
    Reg agent_;
    std::set<Reg> nearby_;  // the agent and its neighbours, which lie side by side across the lanes
    std::map<Reg, double> bounds_;
};

}  // namespace

void narrow_to_bytes(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        Inst& part = code.holder;
        if (part.op != Op::part || !code.kernel.exists() ||
            !Narrower(planning.program, part.result()).run(part.body))
            return;
        planning.plan.kernels[code.kernel].is_narrow = true;
        planning.record(part.where, "all values fit a byte, so there are eight times the lanes");
    });
}

}  // namespace shoal::plan
