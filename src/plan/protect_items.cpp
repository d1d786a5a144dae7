// A kernel's stores wait in variables, but its agents change their lists in place. Others may be reading
// those lists as they were, and an agent that fails is run again from its start. Adding at either end harms
// neither, so only what overwrites an item needs care.
#include "plan/passes.hpp"

namespace shoal::plan {
namespace {

// An `append` overwrites an item only where the list's end has been removed first.
std::set<ir::FieldId> shortened_in(const Block& code) {
    std::set<ir::FieldId> fields;
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.op == Op::drop_last || inst.op == Op::remove_item || inst.op == Op::resize_items)
            fields.insert(inst.field);
    });
    return fields;
}

class Protector {
public:
    Protector(Planning& planning, Kernel& kernel, const Block& code)
        : planning_(planning), kernel_(kernel), shortened_(shortened_in(code)) {}

    // It goes backwards, and returns whether a check may follow the start of the block.
    bool protect(Block& block, bool may_fail_later) {
        for (Inst& inst : block | std::views::reverse) {
            may_fail_later |=
                inst.op == Op::check || (inst.is_loop() && ir::contains_op(inst.body, Op::check));
            may_fail_later = protect(inst.body, protect(inst.otherwise, may_fail_later));
            if (overwrites(inst)) protect_write(inst, may_fail_later);
        }
        return may_fail_later;
    }

private:
    [[nodiscard]] bool overwrites(const Inst& inst) const {
        return inst.field.exists() &&
               (inst.op == Op::set_item || (inst.op == Op::append_item && shortened_.contains(inst.field)));
    }

    void protect_write(Inst& write, bool may_fail_later) {
        if (kernel_.buffered.contains(write.field)) {
            write.protection = ir::Protection::copied;
            planning_.record(write.where,
                             "this block also reads the list as it was, so a change copies it first");
        } else if (may_fail_later) {
            write.protection = ir::Protection::logged;
            kernel_.has_undo_log = true;
            planning_.record(write.where, "the list is changed in place, with a note of what it held");
        }
    }

    Planning& planning_;
    Kernel& kernel_;
    std::set<ir::FieldId> shortened_;
};

}  // namespace

void protect_items(Planning& planning) {
    planning.for_each_agent_code([&](const AgentCode& code) {
        if (!code.kernel.exists()) return;
        Protector(planning, planning.plan.kernels[code.kernel], code.holder.body)
            .protect(code.holder.body, false);
    });
}

}  // namespace shoal::plan
