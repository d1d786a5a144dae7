#include <algorithm>
#include <tuple>

#include "plan/effects.hpp"
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

using ir::Inst;
using ir::Op;

bool only_gives_a_value(const Inst& inst) {
    const ir::Nature nature = ir::nature_of(inst.op);
    return nature == ir::Nature::pure || nature == ir::Nature::reads || inst.op == Op::read;
}

class Sharer {
public:
    explicit Sharer(const ir::Program& program) : program_(program) {}

    void run(ir::Block& block) {
        std::vector<Known::iterator> learnt;
        ir::Block kept;
        for (Inst& inst : block) {
            if (inst.op == Op::once) run(inst.body);  // its arguments come from inside it
            for (ir::Reg& arg : inst.args) {
                if (const auto found = same_as_.find(arg); found != same_as_.end()) arg = found->second;
            }
            if (const auto centre = patch_of_centre_.find(inst.args);
                inst.op == Op::patch_under && centre != patch_of_centre_.end()) {
                same_as_[inst.result()] = centre->second;
                continue;
            }
            if (inst.op == Op::centre) patch_of_centre_[inst.results] = inst.args[0];
            if (only_gives_a_value(inst) && !program_.info(inst.result()).held) {
                const auto [entry, is_new] = known_.emplace(key_of(inst), inst.results);
                if (!is_new) {
                    for (std::size_t i = 0; i < inst.results.size(); ++i)
                        same_as_[inst.results[i]] = entry->second[i];
                    continue;
                }
                learnt.push_back(entry);
            } else if (inst.op != Op::once) {
                enter(inst);
                if (inst.op == Op::store) {
                    const Inst load{
                        .op = Op::load, .args = {inst.args[0]}, .table = inst.table, .field = inst.field};
                    learnt.push_back(known_.emplace(key_of(load), ir::Regs{inst.args[1]}).first);
                }
            }
            if (!join_to_earlier(inst, kept)) kept.push_back(std::move(inst));
        }
        for (const Known::iterator entry : learnt) known_.erase(entry);
        block = std::move(kept);
    }

private:
    // The last number says when what the instruction reads was last written.
    using Key = std::tuple<Op, ir::Regs, int, int, int, ir::Over, bool, int>;
    using Known = std::map<Key, ir::Regs>;

    Key key_of(const Inst& inst) {
        int written = ir::nature_of(inst.op) == ir::Nature::pure ? 0 : stage_began_;
        for (const Resource& read : effects_of(program_, inst).reads)
            written = std::max(written, last_written_[read]);

        return {inst.op, inst.args, inst.table, inst.field, inst.index, inst.source, inst.frozen, written};
    }

    void enter(Inst& inst) {
        if (inst.op == Op::ask || inst.op == Op::region) stage_began_ = ++clock_;
        Effects effects;
        inst.op == Op::each ? effects.add(program_, inst) : effects.add_own(program_, inst);
        for (const Resource& written : effects.writes) last_written_[written] = ++clock_;
        run(inst.body);
        run(inst.otherwise);
    }

    static bool join_to_earlier(Inst& inst, ir::Block& kept) {
        if (inst.op != Op::branch) return false;
        const auto is_pure = [](const Inst& between) {
            return ir::nature_of(between.op) == ir::Nature::pure;
        };
        const auto earlier = std::find_if_not(kept.rbegin(), kept.rend(), is_pure);
        if (earlier == kept.rend() || earlier->op != Op::branch || earlier->args != inst.args) return false;
        std::rotate(earlier.base() - 1, earlier.base(), kept.end());
        std::ranges::move(inst.body, std::back_inserter(kept.back().body));
        std::ranges::move(inst.otherwise, std::back_inserter(kept.back().otherwise));
        return true;
    }

    const ir::Program& program_;
    Known known_;
    Renaming same_as_;
    std::map<ir::Regs, ir::Reg> patch_of_centre_;
    std::map<Resource, int> last_written_;
    int stage_began_ = 0;
    int clock_ = 0;
};

}  // namespace

void share_values(const ir::Program& program, ir::Block& section) {
    Sharer(program).run(section);
}

}  // namespace shoal::plan
