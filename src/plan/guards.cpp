#include "plan/guards.hpp"

#include <map>

namespace shoal::plan {
namespace {

class GuardFinder {
public:
    explicit GuardFinder(const ir::Program& program) : program_(program) {}

    ir::Regs find(const ir::Block& body) {
        for (const ir::Inst* branch = only_branch(body); branch != nullptr;
             branch = only_branch(branch->body))
            add_parts_of(branch->args[0]);
        return guards_;
    }

private:
    // The one-sided branch that holds all that the block does, if there is one.
    const ir::Inst* only_branch(const ir::Block& block) {
        const ir::Inst* branch = nullptr;
        for (const ir::Inst& inst : block) {
            if (inst.only_reads()) {
                sources_[inst.result()] = &inst;
            } else if (branch == nullptr && inst.op == ir::Op::branch && inst.otherwise.empty()) {
                branch = &inst;
            } else {
                return nullptr;
            }
        }
        return branch;
    }

    void add_parts_of(ir::Reg condition) {
        if (std::ranges::count(guards_, condition) > 0) return;
        guards_.push_back(condition);
        const auto source = sources_.find(condition);
        if (source == sources_.end() || !is_conjunction(*source->second)) return;
        add_parts_of(source->second->args[0]);
        add_parts_of(source->second->args[1]);
    }

    [[nodiscard]] bool is_conjunction(const ir::Inst& inst) const {
        if (inst.op != ir::Op::select) return inst.op == ir::Op::both;
        return program_[inst.args[2]].constant == ir::Word{0};
    }

    const ir::Program& program_;
    std::map<ir::Reg, const ir::Inst*> sources_;
    ir::Regs guards_;
};

}  // namespace

ir::Regs guards_of(const ir::Program& program, const ir::Inst& loop) {
    return GuardFinder(program).find(loop.body);
}

}  // namespace shoal::plan
