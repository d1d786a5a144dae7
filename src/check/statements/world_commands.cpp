#include "check/statements/world_commands.hpp"

#include <fmt/format.h>

namespace shoal::check {

std::string_view WorldCommands::usage_of(const std::string& name) {
    constexpr auto usages = std::to_array<std::string_view>({
        "diffuse(field, rate)",
        "diffuse4(field, rate)",
        "measure-walk(field, targets)",
        "connect-randomly(breed, set, degree)",
        "connect-ring(breed, set, reach, chance)",
        "connect-preferentially(breed, set, links-each)",
        "measure-hops(field, breed, sources)",
        "spring-layout(breed, set)",
    });
    for (const std::string_view usage : usages) {
        if (usage.starts_with(name + '(')) return usage;
    }
    return {};
}

void WorldCommands::lower(const Statement& command) {
    const std::string& name = command.name.text;
    const bool is_diffusion = name == "diffuse" || name == "diffuse4";
    if (scope_->in_agent_block) {
        const bool is_of_patches = (is_diffusion && !command.network) || name == "measure-walk";
        diagnostics_.refuse(command.where,
                            fmt::format("`{}` works on {} at once, so it cannot be inside an agent's block",
                                        name, is_of_patches ? "all patches" : "a whole network"),
                            "move it out of the block");
    }
    if (is_diffusion) return diffuse(command);
    if (name == "measure-walk") return measure_walk(command);
    if (name == "connect-randomly") return networks_.connect_randomly(command);
    if (name == "connect-ring") return networks_.connect_ring(command);
    if (name == "connect-preferentially") return networks_.connect_preferentially(command);
    if (name == "measure-hops") return networks_.measure_hops(command);
    networks_.spring_layout(command);
}

void WorldCommands::diffuse(const Statement& command) {
    const Expr& name = command.args[0];
    const auto has_it = [&](TableId table) { return symbols_.find_member(table, name.text) != nullptr; };
    if (!command.network && !program_.link_breeds.empty() && !has_it(ir::patch_table) &&
        std::ranges::any_of(program_.breeds, has_it)) {
        diagnostics_.refuse(name.where,
                            fmt::format("`{}` is a pet's field, so it spreads along links", name.text),
                            fmt::format("write `diffuse({}, rate) over {}`", name.text,
                                        program_[program_.link_breeds.front()].name));
    }
    const FieldId field = command.network ? FieldId() : symbols_.patch_field(name);
    const std::string role = fmt::format("the rate of `{}`", command.name.text);
    const Reg rate = operands_.number(command.args[1], role);
    faults_.require(b_.is_finite(rate), role + " must be finite, but it is {}", rate);
    if (const std::optional<syntax::Name>& network = command.network)
        return networks_.diffuse(command, *network, rate);
    b_.emit({.op = Op::diffuse,
             .args = {rate},
             .table = ir::patch_table,
             .field = field,
             .directions = command.name.text == "diffuse" ? ir::all_directions : ir::axis_directions});
}

void WorldCommands::measure_walk(const Statement& command) {
    const FieldId field = symbols_.patch_field(command.args[0]);
    const Expr& written = command.args[1];
    const Set targets = sets_.of_one_or_more(written);
    if (targets.tables != std::vector{ir::patch_table}) {
        diagnostics_.refuse(written.where, "the targets of `measure-walk` must be patches",
                            "for the patches that some pets are on, write `patches where (any sheep here)`");
    }
    program_.fields[field].written = true;
    stages_.serial([&] {
        const ListId list = b_.new_list();
        agent_lists_.fill(list, targets);
        b_.emit({.op = Op::measure_walk, .table = ir::patch_table, .field = field, .list = list});
    });
}

}  // namespace shoal::check
