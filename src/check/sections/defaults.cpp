#include "check/sections/defaults.hpp"

#include <fmt/format.h>

namespace shoal::check {

void Defaults::lower_patches() {
    check_all();
    if (!model_.patch_fields.empty())
        stages_.ask(Timing::together, {ir::patch_table},
                    [&](const Agent& patch) { store_first_values(patch); });
}

void Defaults::lower_memory() {
    const Agent memory = agents_.memory();
    store_first_values(memory);
    initialize_memory(memory);
}

// A default is checked even if no agent is ever made with it.
void Defaults::check_all() {
    for (const TableId table : symbols_.agent_tables()) {
        for (const Member& member : symbols_.members(table))
            diagnostics_.attempt([&] { b_.nested([&] { births_.default_of(member); }); });
    }
}

void Defaults::store_first_values(const Agent& agent) {
    const bool is_memory = program_[agent.table].kind == ir::Table::Kind::memory;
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

// This comes last, since a memory variable's value may read the patches and other memory.
void Defaults::initialize_memory(const Agent& memory) {
    for (const Member& member : symbols_.members(memory.table)) {
        diagnostics_.attempt([&] {
            const std::optional<Expr>& written = member.declared->value;
            if (!written) return;
            const Value value = operands_.stored(*written, member.type, fmt::format("`{}`", member.name));
            assignments_.write(memory, {.name = member.name}, /*adds=*/false, value);
        });
    }
}

}  // namespace shoal::check
