#include "plan/obstacle.hpp"

#include <fmt/format.h>

#include "ir/effects.hpp"

namespace shoal::plan {
namespace {

std::string shared_field(const ir::Program& program, ir::FieldId id) {
    const ir::Field& field = program[id];
    if (field.is_variable) return fmt::format("the variable `{}`", field.name);
    const ir::Table& table = program[field.table];
    constexpr std::array owners{"the memory", "a patch's", "another pet's", "a link's", "a zone's"};
    return fmt::format("{} `{}`", owners.at(static_cast<std::size_t>(table.kind)), field.name);
}

std::optional<std::string> objection_to(const ir::Program& program, const ir::Inst& inst,
                                        const ir::Inst& part, const ir::Resources& written) {
    using ir::Op;
    if (is_on_self(inst, part)) return std::nullopt;
    if (inst.has(ir::Effect::writes_members) && program[inst.table].is_links())
        return inst.op == Op::die ? "removes links" : "makes links, whose ids follow the order of turns";
    if (inst.op == Op::spawn || inst.op == Op::reserve)
        return "makes pets, whose ids follow the order of turns";
    if (inst.op == Op::end_line) return "shows lines, which come in the order of turns";
    if (inst.has(ir::Effect::writes_members)) return "kills another pet";
    if (inst.has(ir::Effect::writes_field)) return "changes " + shared_field(program, inst.field);
    for (const ir::Resource& read : world_reads_of(program, inst)) {
        if (inst.snapshot || !written.contains(read)) continue;
        if (const auto* table = std::get_if<ir::TableId>(&read))
            return fmt::format("looks at {}, which {} in this block", program[*table].name,
                               program[*table].is_links() ? "change" : "die");
        return fmt::format("reads {}, which this block changes",
                           shared_field(program, std::get<ir::FieldId>(read)));
    }
    return std::nullopt;
}

}  // namespace

bool is_on_self(const ir::Inst& inst, const ir::Inst& part) {
    const bool names_an_agent = inst.op == ir::Op::load || inst.op == ir::Op::store ||
                                inst.op == ir::Op::die || inst.has(ir::Effect::on_items);
    return names_an_agent && inst.table == part.table && inst.args[0] == part.result();
}

std::optional<Obstacle> find_obstacle(const ir::Program& program, const ir::Inst& ask) {
    if (ask.mode != ir::Mode::in_turn) return std::nullopt;
    const ir::Resources written = effects_of(program, ask).writes;
    std::optional<Obstacle> obstacle;
    for (const ir::Inst& part : ir::parts_of(ask)) {
        ir::walk_all(part.body, [&](const ir::Inst& inst) {
            if (obstacle) return;
            if (const auto reason = objection_to(program, inst, part, written))
                obstacle = {inst.where, *reason};
        });
    }
    return obstacle;
}

}  // namespace shoal::plan
