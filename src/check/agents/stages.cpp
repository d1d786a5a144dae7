#include "check/agents/stages.hpp"

#include <fmt/format.h>

namespace shoal::check {
namespace {

ir::Mode mode_of(Timing timing) {
    if (timing == Timing::in_turn) return ir::Mode::in_turn;
    return timing == Timing::reduce ? ir::Mode::reduce : ir::Mode::together;
}

}  // namespace

void Stages::serial(const Action& write, TableId breed, Reg births) {
    if (!b_.at_top_level()) return write();
    Inst stage{.op = Op::serial, .args = {births.exists() ? births : b_.number(0)}, .table = breed};
    b_.stage_body(stage, write);
    settle(stage);
    b_.emit(std::move(stage));
}

void Stages::serial_if(Reg is_needed, const Action& write) {
    if (!b_.at_top_level()) return write();
    b_.branch(is_needed, [&] { serial(write); });
}

Inst Stages::build_ask(Timing timing, const std::vector<TableId>& tables, const Visit& body) {
    const Reg shuffle_key = timing == Timing::in_turn ? draws_.key() : b_.integer(0);
    Inst stage{.op = Op::ask, .args = {shuffle_key}, .mode = mode_of(timing)};
    b_.stage_body(stage, [&] {
        for (const TableId table : tables) {
            const Agent agent{table, b_.fresh(ir::Type::integer, table)};
            const auto inside = scope_.enter_ask(timing, agent);
            Inst part{.op = Op::part, .results = {agent.slot}, .table = table};
            part.body = b_.nested([&] { body(agent); });
            b_.emit(std::move(part));
        }
    });
    settle(stage);
    return stage;
}

// Decides what had to wait until all that the stage changes was known.
void Stages::settle(Inst& stage) {
    if (!asides_.empty()) put_in_asides(stage.body);
    if (unsettled_.empty() && !ir::contains_op(stage.body, Op::find_matches)) return;
    const ir::Resources written = ir::effects_of(program_, stage).writes;
    keep_one_version(stage.body, written);
    give_up_stale_matches(stage.body, written);
}

void Stages::aside(const Action& write) {
    if (b_.at_top_level()) return write();
    const ir::TextId stand_in = program_.texts.add("");
    asides_[stand_in] = b_.nested(write);
    b_.emit({.op = Op::show, .args = {b_.integer(0)}, .text = stand_in});
}

void Stages::put_in_asides(ir::Block& code) {
    for (Inst& inst : std::exchange(code, {})) {
        put_in_asides(inst.body);
        put_in_asides(inst.otherwise);
        auto aside = asides_.extract(inst.text);
        if (aside.empty()) {
            code.push_back(std::move(inst));
            continue;
        }
        put_in_asides(aside.mapped());
        std::ranges::move(aside.mapped(), std::back_inserter(code));
    }
}

void Stages::keep_one_version(ir::Block& code, const ir::Resources& written) {
    for (Inst& inst : std::exchange(code, {})) {
        keep_one_version(inst.body, written);
        keep_one_version(inst.otherwise, written);
        const auto choice = inst.op == Op::branch ? unsettled_.find(inst.args[0]) : unsettled_.end();
        if (choice == unsettled_.end()) {
            code.push_back(std::move(inst));
            continue;
        }
        ir::Block& version = ir::overlap(choice->second, written) ? inst.otherwise : inst.body;
        std::ranges::move(version, std::back_inserter(code));
        unsettled_.erase(choice);
    }
}

// An index of a field follows no changes. Where there are any, the whole table takes the place of the
// matches, and the set's filter does the rest.
void Stages::give_up_stale_matches(ir::Block& code, const ir::Resources& written) {
    std::set<TableId> growing;
    ir::walk_all(code, [&](const Inst& inst) {
        if (inst.op == Op::spawn) growing.insert(inst.table);
    });
    ir::walk_all(code, [&](Inst& inst) {
        const bool matches =
            inst.op == Op::find_matches || inst.op == Op::match_at || inst.op == Op::for_matches;
        if (!matches || inst.snapshot || inst.field == program_[inst.table].id) return;
        const TableId target = program_[inst.field].target;
        if (!written.contains(inst.field) && !written.contains(target) && !growing.contains(inst.table))
            return;
        inst.field = {};
        if (inst.op == Op::match_at) {
            inst.op = Op::table_member;
            inst.args = {inst.args[1]};
            return;
        }
        if (inst.op == Op::find_matches) inst.results = {inst.results[1]};
        inst.op = inst.op == Op::find_matches ? Op::table_size : Op::for_table;
        inst.args.clear();
    });
}

void Stages::if_unchanged(ir::Resources read, const Action& first, const Action& second) {
    const auto is_local = [](const ir::Resource& each) {
        return !std::holds_alternative<FieldId>(each) && !std::holds_alternative<TableId>(each);
    };
    std::erase_if(read, is_local);
    // It is a register of its own, by which settle() will know this branch.
    const Reg condition = program_.regs.add({.type = ir::Type::boolean, .constant = 0});
    unsettled_[condition] = std::move(read);

    Inst versions{.op = Op::branch, .args = {condition}, .body = b_.nested(first)};
    versions.otherwise = b_.nested(second);
    b_.emit(std::move(versions));
}

// The patches near a point, and the pet with some id, are found at once, so to ask all would be a waste.
bool Stages::suits_an_ask(const Set& members) const {
    const bool few_patches = has(members.tables, ir::patch_table) && members.local_filter() != nullptr;
    return b_.at_top_level() && members.base == Set::Base::table && !few_patches && !members.equality;
}

void Stages::refuse_if_staged(Location where, std::string_view what) const {
    if (scope_->timing != Timing::staged) return;
    diagnostics_.refuse(
        where,
        fmt::format("in `step staged:` agents only assign to their own fields, so {} is not allowed", what),
        "use `step together:` or `step:` for this block");
}

void Stages::refuse_if_simultaneous(Location where, std::string_view what) const {
    if (!scope_->is_simultaneous()) return;
    const char* step = scope_->timing == Timing::staged ? "step staged:" : "step together:";
    diagnostics_.refuse(where,
                        fmt::format("in `{}` all agents act at once, so {} is not allowed", step, what),
                        "use a plain `step:` for this block, where they act one at a time");
}

}  // namespace shoal::check
