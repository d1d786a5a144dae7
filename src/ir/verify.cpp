#include "ir/verify.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "ir/signature.hpp"

namespace shoal::ir {
namespace {

class Verifier {
public:
    Verifier(const Program& program, const Registers& regs, Level level, std::string_view producer)
        : program_(program), regs_(regs), level_(level), producer_(producer), states_(regs.size()) {}

    void verify_function(const Block& block, const Regs& parameters) {
        for (const Reg parameter : parameters) states_[parameter] = State::value;
        verify(block, nullptr);
    }

private:
    enum class State : std::uint8_t { undefined, value, variable, out_of_scope };

    void require(bool holds, const Inst& inst, std::string_view rule) const {
        if (holds) return;
        throw InvalidCode(fmt::format("{} made an invalid `{}` for line {}: {}", producer_, name_of(inst.op),
                                      inst.where.line, rule));
    }

    void verify(const Block& block, const Inst* holder) {
        if (holder != nullptr) holders_.push_back(holder);
        for (const Inst& inst : block) verify(inst);
        // A memo's arguments come from inside it.
        if (holder != nullptr && holder->op == Op::memoize && &block == &holder->body) verify_uses(*holder);
        for (const Inst& inst : block) end_scope(inst.results);
        if (holder != nullptr) holders_.pop_back();
    }

    void verify(const Inst& inst) {
        require(info_of(inst.op).levels.has(level_), inst, "the operation does not belong at this level");
        if (const auto fault = signature_fault(program_, regs_, inst)) require(false, inst, *fault);
        if (inst.op != Op::memoize) verify_uses(inst);
        verify_position(inst);
        verify_grids(inst);

        const bool results_are_inner =
            inst.has(Effect::loops | Effect::runs_agents) || inst.op == Op::with_lanes;
        if (results_are_inner) define(inst);
        verify(inst.body, &inst);
        verify(inst.otherwise, &inst);
        if (results_are_inner) {
            end_scope(inst.results);
        } else {
            define(inst);
        }
    }

    void verify_uses(const Inst& inst) const {
        for (std::size_t n = 0; n < inst.args.size(); ++n) {
            const Reg arg = inst.args[n];
            const State state = regs_[arg].constant ? State::value : states_[arg];
            require(state == State::value || state == State::variable, inst,
                    "an argument is not defined at this point");
            require((state == State::variable) == takes_variable(inst, n), inst,
                    "it takes a variable for a value, or a value for a variable");
        }
    }

    void define(const Inst& inst) {
        for (const Reg result : inst.results) {
            require(states_[result] == State::undefined && !regs_[result].constant, inst,
                    "a result is already defined");
            states_[result] = inst.op == Op::declare ? State::variable : State::value;
        }
    }

    void end_scope(const Regs& regs) {
        for (const Reg reg : regs) states_[reg] = State::out_of_scope;
    }

    template <class Test>
    [[nodiscard]] const Inst* innermost(Test test) const {
        const auto found =
            std::find_if(holders_.rbegin(), holders_.rend(), [&](const Inst* each) { return test(*each); });
        return found == holders_.rend() ? nullptr : *found;
    }

    [[nodiscard]] const Inst* stage() const {
        return innermost([](const Inst& holder) { return holder.has(Effect::starts_stage); });
    }

    void verify_position(const Inst& inst) const {
        const Inst* parent = holders_.empty() ? nullptr : holders_.back();
        const Mode mode = stage() == nullptr ? Mode::absent : stage()->mode;
        const bool is_in_ask = parent != nullptr && (parent->op == Op::ask || parent->op == Op::ask_newborns);
        require(inst.has(Effect::runs_agents) == is_in_ask, inst,
                "an ask holds parts, and nothing else does");
        require(!inst.has(Effect::starts_stage) || stage() == nullptr, inst, "stages do not nest");
        require(!inst.is_loop() || !inst.has(Effect::reads_members) || stage() != nullptr, inst,
                "a loop over agents must be in a stage");
        require(!inst.snapshot || mode != Mode::absent, inst, "only an ask has a snapshot");

        if (inst.has(Effect::leaves_loop)) {
            const Inst* loop = innermost(
                [](const Inst& holder) { return holder.has(Effect::loops | Effect::starts_stage); });
            require(loop != nullptr && loop->is_loop(), inst, "there is no loop to leave");
            require(inst.op != Op::loop_while || parent->op == Op::loop, inst,
                    "it must be directly in a `loop`");
        }
        if (inst.op == Op::leave) {
            const auto is_its_scope = [&](const Inst& holder) { return holder.label == inst.label; };
            require(innermost(is_its_scope) != nullptr, inst, "it is outside the scope that it leaves");
        }
        if (inst.op == Op::contribute) {
            require(mode == Mode::reduce && std::cmp_less(inst.total.index(), stage()->results.size()), inst,
                    "no enclosing ask has that total");
        }
        if (inst.deferral.exists() || inst.op == Op::defer_spawn || inst.op == Op::defer_die)
            require(mode == Mode::together, inst, "only a simultaneous ask defers");
        if (inst.has(Effect::writes_field) && (mode == Mode::together || mode == Mode::reduce)) {
            const Inst* part = innermost([](const Inst& holder) { return holder.has(Effect::runs_agents); });
            require(inst.args[0] == part->result(), inst,
                    "in a simultaneous ask, agents store only to themselves");
        }
    }

    void verify_grids(const Inst& inst) const {
        if (inst.grid.exists()) {
            require(stage() != nullptr && std::ranges::count(stage()->grids, inst.grid) == 1, inst,
                    "its stage does not list its grid");
        }
        for (const GridId grid : inst.grids) {
            const Reg radius = program_[grid].radius;
            require(!radius.exists() || regs_[radius].constant || states_[radius] == State::value, inst,
                    "a grid's radius is not defined before its stage");
        }
    }

    const Program& program_;
    const Registers& regs_;
    Level level_;
    std::string_view producer_;
    IdVector<Reg, State> states_;
    std::vector<const Inst*> holders_;  // the instructions around this point, outermost first
};

}  // namespace

void verify(const Program& program, const Registers& regs, const Block& block, Level level,
            std::string_view producer, const Regs& parameters) {
    Verifier(program, regs, level, producer).verify_function(block, parameters);
}

bool is_verifying() {
    static const bool is_on = std::getenv("SHOAL_VERIFY") != nullptr;
    return is_on;
}

}  // namespace shoal::ir
