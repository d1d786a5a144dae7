// A later loop over the same candidates moves up into the first, with the declarations and pure values that
// it needs. It may come out of a branch: it cannot fail and changes only its own variables, so running it
// needlessly is harmless.
#include <algorithm>
#include <span>
#include <utility>

#include "plan/effects.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Block;
using ir::Inst;
using ir::Op;

// Ignores the loops inside, whose `enough` is their own.
template <class SomeBlock, class Visit>
void for_each_stop(SomeBlock& block, Visit visit) {
    for (auto& inst : block) {
        if (inst.op == Op::enough) visit(inst);
        if (!is_straight(inst)) continue;
        for_each_stop(inst.body, visit);
        for_each_stop(inst.otherwise, visit);
    }
}

bool can_run_to_its_end(const Inst& loop, const Effects& effects) {
    bool can = !effects.changes_world;
    for_each_stop(loop.body, [&](const Inst& stop) { can &= stop.index == 1 && !effects.can_fail; });
    return can;
}

// An instruction that has moved away leaves this behind, for drop_unused() to clear.
Inst nothing() {
    return {.op = Op::scope};
}

class Fuser {
public:
    Fuser(const ir::Program& program, Inst& first) : program_(program), first_(first) {}

    // Returns what must go before the first loop.
    Block absorb_from(std::span<Inst> later) {
        passed_ = effects_of(program_, first_);
        if (can_run_to_its_end(first_, passed_)) search(later, false);
        return std::move(moved_up_);
    }

private:
    void search(std::span<Inst> block, bool in_branch) {
        for (Inst& inst : block) {
            if (is_straight(inst)) {
                search(inst.body, true);
                search(inst.otherwise, true);
            } else if (!is_alike(inst) || (in_branch && has_loop(inst.body)) || !absorb(inst)) {
                pass(inst);
            }
        }
    }

    [[nodiscard]] bool is_alike(const Inst& loop) const {
        return loop.is_each(first_.source) && loop.args == first_.args && loop.table == first_.table &&
               loop.index == first_.index && loop.ids == first_.ids;
    }

    void pass(Inst& inst) {
        const Effects effects = effects_of(program_, inst);
        const ir::Nature nature = ir::nature_of(inst.op);
        const bool can_move = nature == ir::Nature::pure || inst.op == Op::declare ||
                              (inst.op == Op::load && !overlap(effects.reads, passed_.writes));
        for (const ir::Reg result : inst.results) defined_since_[result] = can_move ? &inst : nullptr;
        if (inst.op != Op::declare) passed_.add(program_, inst);
    }

    // Lists, in order, the instructions since the first loop that a register comes from.
    bool find_sources(ir::Reg reg, std::vector<Inst*>& sources) const {
        const auto found = defined_since_.find(reg);
        if (found == defined_since_.end()) return true;
        Inst* source = found->second;
        if (source == nullptr) return false;
        if (std::ranges::count(sources, source) > 0) return true;
        if (!std::ranges::all_of(source->args, [&](ir::Reg arg) { return find_sources(arg, sources); }))
            return false;
        sources.push_back(source);
        return true;
    }

    bool absorb(Inst& loop) {
        const Effects effects = effects_of(program_, loop);
        const auto is_list = [](const Resource& written) { return written.kind == Resource::Kind::list; };
        if (effects.can_fail || !can_run_to_its_end(loop, effects) ||
            std::ranges::any_of(effects.writes, is_list))
            return false;
        if (overlap(effects.reads, passed_.writes) || overlap(effects.writes, passed_.writes) ||
            overlap(effects.writes, passed_.reads))
            return false;
        std::vector<Inst*> sources;
        if (!std::ranges::all_of(free_regs(program_, loop),
                                 [&](ir::Reg reg) { return find_sources(reg, sources); }))
            return false;

        for (Inst* source : sources) {
            for (const ir::Reg result : source->results) defined_since_.erase(result);
            moved_up_.push_back(std::exchange(*source, nothing()));
        }
        Renaming renaming;
        for (std::size_t i = 0; i < loop.results.size(); ++i) renaming[loop.results[i]] = first_.results[i];
        rename(loop, renaming);
        passed_.add(program_, loop);
        std::ranges::move(loop.body, std::back_inserter(first_.body));
        for_each_stop(first_.body, [](Inst& stop) { stop = nothing(); });
        loop = nothing();
        return true;
    }

    const ir::Program& program_;
    Inst& first_;
    Effects passed_;                          // of the first loop and all since
    std::map<ir::Reg, Inst*> defined_since_;  // null if the definition cannot move
    Block moved_up_;
};

}  // namespace

void fuse_queries(const ir::Program& program, Block& section) {
    for (std::size_t i = 0; i < section.size(); ++i) {
        if (section[i].op == Op::each && section[i].source != ir::Over::range) {
            Block before = Fuser(program, section[i]).absorb_from(std::span(section).subspan(i + 1));
            section.insert(section.begin() + static_cast<std::ptrdiff_t>(i),
                           std::make_move_iterator(before.begin()), std::make_move_iterator(before.end()));
            i += before.size();
        }
        fuse_queries(program, section[i].body);
        fuse_queries(program, section[i].otherwise);
    }
}

}  // namespace shoal::plan
