#include "check/statements/assignments.hpp"

#include <fmt/format.h>

namespace shoal::check {

// A statement may assign several targets. All the values are worked out before any is stored.
void Assignments::lower(const Statement& statement) {
    const std::string& sign = statement.name.text;
    std::vector<std::pair<Target, Value>> changes;
    for (std::size_t n = 0; n < statement.args.size(); n += 2) {
        const Target target = targets_.lower(statement.args[n]);
        if (sign != ":=" && target.type.kind != Kind::number && target.type.kind != Kind::vector) {
            diagnostics_.refuse(statement.name.where,
                                fmt::format("`{}` is for numbers and vectors, but `{}` is {}", sign,
                                            target.name, types_.describe(target.type)),
                                "write `:=`");
        }
        const std::string role = fmt::format("`{}`", target.name);
        changes.emplace_back(target, operands_.typed(statement.args[n + 1], target.type, role));
    }
    for (const auto& [target, value] : changes) {
        if (const std::optional<Agent>& agent = target.agent) {
            write(*agent, target, sign, value);
        } else {
            write_through_reference(target, sign, value);
        }
    }
}

void Assignments::write_through_reference(const Target& target, const std::string& sign, const Value& value) {
    const std::string message = fmt::format("there is no `{}` to change: this is nobody", target.name);
    const Value owner = references_.require_someone(target.reference, message);
    references_.for_agent(owner, [&](const Agent& agent) { write(agent, target, sign, value); });
}

void Assignments::write(const Agent& agent, const Target& target, const std::string& sign, Value value) {
    using Role = Member::Role;
    const Member& member = symbols_.member_of(agent.table, target.name, target.where);
    if (member.role == Role::id || member.role == Role::direction || !member.field.exists()) {
        diagnostics_.refuse(target.where, fmt::format("`{}` can be read, but not changed", member.name),
                            member.role == Role::direction ? "set `heading` instead" : "");
    }
    // The field may have another type in each table that a reference can be to.
    if (target.axis == none) {
        value = operands_.convert(value, member.type, target.where, fmt::format("`{}`", member.name));
        value = references_.living(value);
    }
    const FieldId first = member.field.plus(target.axis == none ? 0 : target.axis);
    const bool adds = sign != ":=";
    if (sign == "-=") {
        for (Reg& part : value.parts) part = b_.op(Op::negate, {part});
    }
    if (scope_->is_simultaneous() && !agents_.is_own(agent)) {
        stages_.refuse_if_staged(target.where, fmt::format("changing this `{}`", member.name));
        if (adds) return defer_addition(agent, member, first, value.parts);
        diagnostics_.refuse(
            target.where,
            fmt::format("in `step together:` several agents could set this `{}` at once, so only `+=` and "
                        "`-=` can change it",
                        member.name),
            "use a plain `step:` for this block, where they act one at a time");
    }
    if (adds) {
        for (int i = 0; i < std::ssize(value.parts); ++i)
            value.parts[i] = b_.add(agents_.load(agent, first.plus(i)), value.parts[i]);
    }
    store(agent, member, target.axis, value.parts);
}

void Assignments::store(const Agent& agent, const Member& member, int axis, const Regs& parts) {
    if (member.role == Member::Role::heading) return movement_.set_heading(agent, parts.front());
    if (member.role == Member::Role::position) {
        const int only_axis = axis == none ? member.axis : axis;
        if (only_axis == none) return movement_.set_position(agent, parts);
        Regs point = agents_.position_of(agent);
        point[only_axis] = parts.front();
        return movement_.set_position(agent, point, only_axis);
    }
    const FieldId first = member.field.plus(axis == none ? 0 : axis);
    for (int i = 0; i < std::ssize(parts); ++i) agents_.store_checked(agent, first.plus(i), parts[i]);
}

void Assignments::defer_addition(const Agent& agent, const Member& member, FieldId first,
                                 const Regs& amounts) {
    const Reg adder = agents_.id_of(scope_->owner);
    const bool moves_it = member.role != Member::Role::plain;
    for (int i = 0; i < std::ssize(amounts); ++i) {
        const FieldId field = first.plus(i);
        const Reg is_valid = moves_it ? b_.is_finite(amounts[i]) : b_.equal(amounts[i], amounts[i]);
        faults_.require(is_valid, fmt::format("{{}} cannot be added to `{}`", program_[field].name),
                        amounts[i]);
        program_.fields[field].written = true;
        b_.emit({.op = Op::defer_add,
                 .args = {adder, agent.slot, amounts[i]},
                 .table = agent.table,
                 .field = field,
                 .deferral = ir::DeferralId(program_.deferrals++)});
        if (moves_it) movement_.note_deferred_move(agent.table);
    }
}

}  // namespace shoal::check
