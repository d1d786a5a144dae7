#include "wasmgen/simplify.hpp"

#include <deque>

#include "ir/builder.hpp"

namespace shoal::wasmgen {
namespace {

using ir::Inst;
using ir::Op;
using ir::Reg;
using ir::Type;

// Such a block takes less time than a jump that the processor guesses wrong.
bool is_quicker_masked(const ir::Block& block) {
    constexpr std::size_t most_instructions = 3;
    constexpr auto harmless = ir::Effect::pure | ir::Effect::reads_variable | ir::Effect::writes_variable;
    return block.size() <= most_instructions && std::ranges::all_of(block, [&](const Inst& inst) {
               return inst.has(harmless) && ir::info_of(inst.op).cost == ir::Cost::cheap;
           });
}

// How a block comes to be run.
struct Setting {
    bool is_loop = false;
    bool is_seldom = false;
    Reg condition;  // of its branch, if that jumps
    bool is_otherwise = false;
};

class Simplifier {
public:
    explicit Simplifier(lower::Function& function) : regs_(function.regs), constants_(regs_, function.body) {}

    void simplify(ir::Block& block, const Setting& setting = {}) {
        Level& level = levels_.emplace_back(Level{setting});
        if (setting.condition.exists()) learn(setting.condition, !setting.is_otherwise);
        for (Inst& inst : block) add(inst);
        block = std::move(level.done);
        for (const Work& work : level.work) results_.erase(work);
        for (const Reg reg : level.learnt) stand_ins_.erase(reg);
        levels_.pop_back();
    }

private:
    // All that a pure instruction's result depends on.
    using Work = std::tuple<Op, ir::Regs, ir::Access, Type>;

    // A block that is being simplified, with what holds only inside it.
    struct Level {
        Setting setting;
        ir::Block done;
        std::vector<Work> work;
        ir::Regs learnt;
    };

    [[nodiscard]] Reg resolved(Reg reg) const {
        const auto found = stand_ins_.find(reg);
        return found == stand_ins_.end() ? reg : resolved(found->second);
    }

    void add(Inst& inst) {
        for (Reg& arg : inst.args) arg = resolved(arg);
        if (const Reg same = folded(inst); same.exists()) {
            stand_ins_[inst.result()] = same;
            return;
        }
        if (inst.is_pure()) return add_pure(inst);

        for (const Reg result : inst.results) depths_[result] = levels_.size() - (inst.body.empty() ? 1 : 0);
        const bool outer_is_masked = is_masked_;
        if (inst.op == Op::with_lanes) is_masked_ = false;
        if (inst.op == Op::branch) {
            simplify_branch(inst);
        } else if (!inst.body.empty()) {
            simplify(inst.body, {.is_loop = inst.is_loop()});
        }
        is_masked_ = outer_is_masked;
        levels_.back().done.push_back(std::move(inst));
    }

    void simplify_branch(Inst& branch) {
        const bool jumps = branch.predicated == ir::Sides{};
        const Reg known = jumps ? branch.args[0] : Reg();
        is_masked_ = is_masked_ || !jumps;
        simplify(branch.body, {.is_seldom = branch.unlikely, .condition = known});
        simplify(branch.otherwise, {.condition = known, .is_otherwise = true});
        const Op last = branch.body.empty() ? Op::branch : branch.body.back().op;
        if (jumps && (last == Op::fail || last == Op::leave)) learn(known, false);
        if (jumps && !branch.unlikely && is_quicker_masked(branch.body) &&
            is_quicker_masked(branch.otherwise))
            branch.predicated = {.body = true, .otherwise = true};
    }

    void learn(Reg condition, bool truth) {
        if (regs_[condition].constant || stand_ins_.contains(condition)) return;
        stand_ins_[condition] = constants_.boolean(truth);
        levels_.back().learnt.push_back(condition);
        if (const auto opposite = opposites_.find(condition); opposite != opposites_.end())
            learn(opposite->second, !truth);
    }

    void add_pure(Inst& inst) {
        const Work work{inst.op, inst.args, inst.access, regs_[inst.result()].type};
        const auto [entry, is_new] = results_.emplace(work, inst.result());
        if (!is_new) {
            stand_ins_[inst.result()] = entry->second;
            return;
        }
        if (inst.op == Op::invert) opposites_[inst.result()] = inst.args[0];
        const std::size_t depth = depths_[inst.result()] = best_depth(inst);
        levels_[depth].work.push_back(work);
        levels_[depth].done.push_back(std::move(inst));
    }

    // What is seldom wanted stays where it is, and takes no register from the rest.
    std::size_t best_depth(const Inst& inst) {
        std::size_t least = 0;
        for (const Reg arg : inst.args) least = std::max(least, depths_[arg]);
        std::size_t best = levels_.size() - 1;
        for (std::size_t depth = best; depth > least && !levels_[depth].setting.is_seldom; --depth) {
            if (levels_[depth].setting.is_loop) best = depth - 1;
        }
        return best;
    }

    // A register that already holds the instruction's result, if there is one.
    Reg folded(const Inst& inst) {
        const ir::Regs& args = inst.args;
        const auto is = [&](std::size_t n, ir::Word value) { return regs_[args[n]].constant == value; };
        const auto other_than = [&](ir::Word neutral) {
            if (regs_[args[0]].type == Type::number) return Reg();
            return is(0, neutral) ? args[1] : is(1, neutral) ? args[0] : Reg();
        };
        switch (inst.op) {
            case Op::add:
            case Op::either:
            case Op::bit_or:
            case Op::bit_xor: return other_than(0);
            case Op::multiply:
            case Op::both: return other_than(1);
            case Op::select: return is(0, 1) ? args[1] : is(0, 0) ? args[2] : Reg();
            case Op::invert:
                if (regs_[args[0]].constant) return constants_.boolean(is(0, 0));
                return opposites_.contains(args[0]) ? opposites_.at(args[0]) : Reg();
            case Op::is_running: return is_masked_ ? Reg() : constants_.boolean(true);
            case Op::any_lane: return is_masked_ ? Reg() : args[0];
            case Op::first_lane:
            case Op::least_lane:
            case Op::greatest_lane: return args[0];
            default: return {};
        }
    }

    ir::Registers& regs_;
    ir::Builder constants_;
    std::deque<Level> levels_;
    bool is_masked_ = false;
    std::map<Reg, std::size_t> depths_;  // of the levels that define them
    std::map<Reg, Reg> stand_ins_;
    std::map<Reg, Reg> opposites_;
    std::map<Work, Reg> results_;
};

}  // namespace

lower::Function simplified(lower::Function function) {
    Simplifier(function).simplify(function.body);
    return function;
}

}  // namespace shoal::wasmgen
