#include "check/agents/references.hpp"

#include <fmt/format.h>

#include <functional>

namespace shoal::check {

Value References::living(Value value) {
    if (value.type.kind != Kind::reference) return value;
    for (std::size_t i = 0; i < value.parts.size(); ++i) {
        const TableId table = value.type.tables[i];
        Reg& slot = value.parts[i];
        if (!program_[table].is_dynamic() || program_[slot].constant) continue;
        Inst inst{.op = Op::living, .args = {slot}, .table = table, .snapshot = scope_->is_simultaneous()};
        slot = b_.emit_value(std::move(inst), ir::Type::integer, table);
    }
    return value;
}

Reg References::is_someone(const Value& reference) {
    Reg found = b_.boolean(false);
    for (const Reg slot : reference.parts) found = b_.either(found, b_.is_someone(slot));
    return found;
}

Value References::require_someone(const Value& reference, const std::string& message) {
    if (reference.parts.empty()) diagnostics_.refuse(b_.where, message);
    // The dead are removed only when a stage starts, so within one a certain reference still has its row.
    if (reference.is_certain && !b_.at_top_level()) return reference;
    Value alive = living(reference);
    faults_.require(is_someone(alive), message, {}, "test the reference first, as in `where prey:`");
    return alive;
}

void References::for_agent(const Value& reference, const Visit& body) {
    if (reference.parts.size() == 1) return body({reference.type.tables[0], reference.reg()});
    for (std::size_t i = 0; i < reference.parts.size(); ++i) {
        const Agent agent{reference.type.tables[i], reference.parts[i]};
        b_.branch(b_.is_someone(agent.slot), [&] { body(agent); });
    }
}

Value References::read_from(const Value& reference, const std::string& name,
                            const std::function<Value(const Agent&)>& read, Location where) {
    const Value owner =
        require_someone(reference, fmt::format("there is no `{}` to read: this is nobody", name));
    const std::function<Value(std::size_t)> from_table = [&](std::size_t i) {
        const auto this_table = [&] { return read({owner.type.tables[i], owner.parts[i]}); };
        const auto later_tables = [&] { return from_table(i + 1); };
        if (i + 1 == owner.parts.size()) return this_table();
        return conversions_.choose(b_.is_someone(owner.parts[i]), this_table, later_tables, where);
    };
    return from_table(0);
}

Value References::read_field(const Value& reference, const std::string& name, Location where) {
    return read_from(
        reference, name, [&](const Agent& agent) { return agents_.read(agent, name, where); }, where);
}

}  // namespace shoal::check
