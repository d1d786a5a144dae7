#include "check/sections/defaults.hpp"

#include <fmt/format.h>

namespace shoal::check {

void Defaults::lower_patches() {
    check_all();
    if (!model_.patch_fields.empty())
        stages_.ask(Timing::together, {ir::patch_table},
                    [&](const Agent& patch) { first_values_.store(patch); });
    if (!program_.zone_breeds.empty())
        stages_.ask(Timing::together, program_.zone_breeds,
                    [&](const Agent& zone) { first_values_.store(zone); });
}

// The caller has replaced all links of one breed.
void Defaults::lower_new_links() {
    for (const TableId links : program_.link_breeds) {
        const Reg is_asked = b_.equal(b_.input(ir::Input::newcomers_table), b_.number(links.index()));
        b_.branch(is_asked, [&] {
            stages_.ask(Timing::together, {links}, [&](const Agent& link) { first_values_.store(link); });
        });
    }
}

void Defaults::lower_memory() {
    const Agent memory = agents_.memory();
    first_values_.store(memory);
    initialize_memory(memory);
}

// A default is checked even if no agent is ever made with it.
void Defaults::check_all() {
    for (const TableId table : symbols_.agent_tables()) {
        for (const Member& member : symbols_.members(table))
            diagnostics_.attempt([&] { b_.nested([&] { births_.default_of(member); }); });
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
