#include "plan/guards.hpp"

#include "plan/sources.hpp"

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
                sources_.add(inst);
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
        const ir::Inst* source = sources_.of(condition);
        if (source == nullptr || !is_conjunction(program_, *source)) return;
        add_parts_of(source->args[0]);
        add_parts_of(source->args[1]);
    }

    const ir::Program& program_;
    Sources sources_;
    ir::Regs guards_;
};

}  // namespace

// The checker writes `a and b` as a selection of b or false.
bool is_conjunction(const ir::Program& program, const ir::Inst& inst) {
    if (inst.op == ir::Op::select) return program[inst.args[2]].constant == ir::Word{0};
    return inst.op == ir::Op::both;
}

ir::Regs guards_of(const ir::Program& program, const ir::Inst& loop) {
    return GuardFinder(program).find(loop.body);
}

}  // namespace shoal::plan
