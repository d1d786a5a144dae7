#include "plan/count_terms.hpp"

#include "plan/guards.hpp"
#include "plan/rewrite.hpp"

namespace shoal::plan {

CountTerms::CountTerms(ir::Program& program, const Inst& loop) : program_(program), loop_(loop) {
    uses_[loop.result()] = identity;
    if (!collect(loop.body, {})) terms_.clear();
}

unsigned CountTerms::uses_of(Reg reg) const {
    if (const auto found = uses_.find(reg); found != uses_.end()) return found->second;
    return program_[reg].constant || program_[reg].top_level ? 0 : asker;
}

void CountTerms::note(const Inst& inst) {
    unsigned uses = inst.is_pure() ? 0 : asker;
    for (const Reg arg : inst.args) uses |= uses_of(arg);
    if (inst.op == Op::load && inst.args[0] == loop_.result())
        uses = program_.is_coordinate(inst.field) ? position : fields;
    const auto is_coordinate = [&](int a) {
        const Inst* load = sources_.of(inst.args[a]);
        return load != nullptr && load->field == program_[loop_.table].position.plus(a) &&
               uses_of(inst.args[a]) == position;
    };
    if (inst.op == Op::patch_under && is_coordinate(0) && is_coordinate(1)) uses = patch;
    sources_.add(inst);
    for (const Reg result : inst.results) uses_[result] = uses;
}

bool CountTerms::collect(const Block& block, ir::Regs conditions) {
    for (const Inst& inst : block) {
        if (inst.op == Op::may_break) continue;
        if (inst.only_reads() && !inst.has(Effect::reads_variable | Effect::reads_list | Effect::on_items)) {
            note(inst);
            continue;
        }
        if (inst.op == Op::branch && inst.otherwise.empty()) {
            conditions.push_back(inst.args[0]);
            if (!collect(inst.body, conditions)) return false;
            conditions.pop_back();
            continue;
        }
        if (inst.op != Op::accumulate && inst.op != Op::assign) return false;
        const ir::RegInfo amount = program_[inst.args[1]];
        const bool counts = inst.op == Op::accumulate
                                ? amount.constant == ir::word_of(1)
                                : amount.type == ir::Type::boolean && amount.constant == ir::Word{1};
        CountTerm& term = terms_.emplace_back(CountTerm{.variable = inst.variable()});
        const auto add = [&](Reg condition) { return add_condition(term, condition); };
        if (!counts || !std::ranges::all_of(conditions, add)) return false;
    }
    return true;
}

bool CountTerms::add_condition(CountTerm& term, Reg condition) const {
    const Inst* source = sources_.of(condition);
    if (source != nullptr && is_conjunction(program_, *source))
        return add_condition(term, source->args[0]) && add_condition(term, source->args[1]);

    // The pets that `here` meets may be anywhere on their patch.
    const unsigned of_place = patch | asker | (program_[loop_.grid].by_patch ? 0 : position);
    const unsigned uses = uses_of(condition);
    if (uses == fields || (uses & ~of_place) == 0) {
        (uses == fields ? term.of_fields : term.of_place).push_back(condition);
        return true;
    }
    if (source != nullptr && source->op == Op::equal)
        return add_kind(term, source->args[0], source->args[1]) ||
               add_kind(term, source->args[1], source->args[0]);

    const Reg left_out = sources_.left_out_by(condition, loop_);
    if (!left_out.exists() || (term.left_out.exists() && term.left_out != left_out)) return false;
    term.left_out = left_out;
    return true;
}

bool CountTerms::add_kind(CountTerm& term, Reg field_value, Reg wanted) const {
    constexpr int most_kinds = 16;
    const Inst* load = sources_.of(field_value, Op::load);
    if (term.kind.exists() || load == nullptr) return false;
    if (uses_of(field_value) != fields || uses_of(wanted) != asker) return false;
    const ir::Field& field = program_[load->field];
    if (field.type == ir::Type::byte) {
        const auto [first, last] = std::ranges::minmax(field.choices);
        if (last - first >= most_kinds || last > INT8_MAX) return false;
    } else if (field.type != ir::Type::boolean) {
        return false;
    }
    term.kind = load->field;
    term.wanted_kind = wanted;
    return true;
}

Renaming CountTerms::at_centre_of(Reg under, ir::Builder& builder) const {
    const ir::Regs centre = write_centre(under, builder);
    Renaming known;
    for (const auto& [reg, source] : sources_.all()) {
        if (source->op == Op::patch_under && uses_of(reg) == patch) known[reg] = under;
        if (source->op == Op::load && uses_of(reg) == position)
            known[reg] = centre[program_.axis_of(source->field)];
    }
    return known;
}

}  // namespace shoal::plan
