#include "check/statements/first_values.hpp"

namespace shoal::check {

void FirstValues::store(const Agent& agent) {
    const bool is_memory = program_[agent.table].kind == ir::Table::Kind::memory;
    if (const FieldId renewed = program_[agent.table].link.renewed; renewed.exists())
        agents_.store(agent, renewed, b_.input(ir::Input::tick));
    for (const Member& member : symbols_.members(agent.table)) {
        if (member.declared == nullptr) continue;
        diagnostics_.attempt([&] {
            const Restore place(b_.where,
                                member.type.kind == Kind::list ? member.declared->name.where : b_.where);
            const Value value = is_memory ? conversions_.zero_of(member.type) : births_.default_of(member);
            if (value.list && (!value.list->literal.empty() || value.list->storage.exists()))
                assignments_.write(agent, {.name = member.name}, /*adds=*/false, value);
            for (int part = 0; part < std::ssize(value.parts); ++part) {
                // Columns start as zeros.
                if (b_.is(value.parts[part], false)) continue;
                agents_.store_checked(agent, member.field.plus(part), value.parts[part]);
            }
        });
    }
}

}  // namespace shoal::check
