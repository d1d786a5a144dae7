#include "check/statements/link_commands.hpp"

#include <fmt/format.h>

namespace shoal::check {

Type LinkCommands::targets_for(TableId links, const Agent& maker, Location where) const {
    const ir::LinkColumns& columns = program_[links].link;
    if (has(columns.breeds[0], maker.table)) return {Kind::reference, columns.breeds[1]};
    if (has(columns.breeds[1], maker.table) && !columns.is_directed)
        return {Kind::reference, columns.breeds[0]};
    const std::string& first = program_[columns.breeds[0].front()].name;
    const std::string& second = program_[columns.breeds[1].front()].name;
    const std::string rule = columns.is_directed      ? fmt::format("only `{}` can make one", first)
                             : columns.is_bipartite() ? fmt::format("they join `{}` and `{}`", first, second)
                                                      : fmt::format("they join `{}`", first);
    diagnostics_.refuse(
        where,
        fmt::format("`{}` cannot make `{}`: {}", program_[maker.table].name, program_[links].name, rule),
        has(columns.breeds[1], maker.table) ? "have the other pet make it, in a block such as `target:`"
                                            : "change its `between`, or leave that out to join any pets");
}

void LinkCommands::create(const Statement& command) {
    const std::string what = fmt::format("`{}`", command.name.text);
    const TableId links = symbols_.link_breed_named(command.args[0]);
    const Agent maker = agents_.current_pet(command.where, what);
    if (maker.unborn) {
        diagnostics_.refuse(command.where,
                            "in `step together:` a newborn can have no links until the block ends",
                            "use `step:` for this block");
    }
    const Type type = targets_for(links, maker, command.where);
    const Value target = references_.living(operands_.typed(command.args[1], type, "the target of " + what));
    bool has_joined = false;
    for (std::size_t n = 0; n < target.parts.size(); ++n) {
        const Agent other{target.type.tables[n], target.parts[n]};
        // The block must be checked once, even if the target is nobody.
        const bool is_last_chance = !has_joined && n + 1 == target.parts.size();
        if (b_.info(other.slot).constant && !is_last_chance) continue;
        has_joined = true;
        Reg is_another = b_.is_someone(other.slot);
        if (other.table == maker.table)
            is_another = b_.both(is_another, b_.invert(b_.equal(other.slot, maker.slot)));
        b_.branch(is_another, [&] { join(links, maker, other, command.body); });
    }
}

void LinkCommands::join(TableId links, const Agent& maker, const Agent& target,
                        const syntax::Statements& body) {
    const ir::LinkColumns columns = program_[links].link;
    const bool is_reversed = !has(columns.breeds[0], maker.table);
    const std::array ends{is_reversed ? target : maker, is_reversed ? maker : target};
    std::map<FieldId, Reg> values;
    for (int end = 0; end < 2; ++end) {
        for (const TableId breed : columns.breeds[end])
            values[columns.column(end, breed)] = breed == ends[end].table ? ends[end].slot : b_.nobody(breed);
    }
    if (columns.renewed.exists()) values[columns.renewed] = b_.input(ir::Input::tick);

    const Agent existing{links, links_.find(links, ends[0], ends[1], Way::out)};
    const Reg is_new = b_.invert(b_.is_someone(existing.slot));
    const auto make = [&] { births_.make_link(links, values, is_new, body); };
    if (scope_->is_simultaneous()) return make();
    b_.branch(is_new, make, [&] {
        if (columns.renewed.exists()) agents_.store(existing, columns.renewed, values.at(columns.renewed));
    });
}

void LinkCommands::lower_decay() {
    for (std::size_t n = 0; n < model_.links.size(); ++n) {
        const std::optional<Expr>& decay = model_.links[n].decay;
        if (!decay) continue;
        const Restore place(b_.where, decay->where);
        const TableId links = program_.link_breeds[n];
        const Reg ticks = operands_.of_params(*decay, {Kind::number}, "a link's `decay`").reg();
        const Reg is_valid =
            b_.both(b_.at_most(b_.number(0), ticks), b_.equal(ticks, b_.op(Op::floor, {ticks})));
        const std::string rule = "a link's `decay` must be a whole number of ticks, 0 or more";
        if (b_.is(is_valid, false)) diagnostics_.refuse(decay->where, rule);
        faults_.require(is_valid, rule + ", but it is {}", ticks);
        stages_.ask(Timing::together, {links}, [&](const Agent& link) {
            const Reg age =
                b_.subtract(b_.input(ir::Input::tick), agents_.load(link, program_[links].link.renewed));
            b_.branch(b_.at_most(ticks, age),
                      [&] { b_.emit({.op = Op::die, .args = {link.slot}, .table = links}); });
        });
    }
}

}  // namespace shoal::check
