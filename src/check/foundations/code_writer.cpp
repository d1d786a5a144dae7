#include "check/foundations/code_writer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "ir/signature.hpp"

namespace shoal::check {

ir::Block CodeWriter::section(const Action& write) {
    prologue_.clear();
    invariants_.clear();
    invariant_by_definition_.clear();
    ir::Block body = nested(write);
    std::ranges::move(body, std::back_inserter(prologue_));
    return std::exchange(prologue_, {});
}

ir::Block CodeWriter::nested(const Action& write) {
    ir::Block block;
    const Restore inside(block_, &block);
    const Restore place(where);
    write();
    return block;
}

ir::Block CodeWriter::top_level_code(const Action& write) {
    const Restore<std::vector<ir::GridId>*> outside(grids_, nullptr);
    return nested(write);
}

void CodeWriter::stage_body(Inst& stage, const Action& write) {
    const Restore inside(grids_, &stage.grids);
    stage.body = nested(write);
}

// A grid is sized when its stage starts, so only a radius that is known by then can size it.
ir::GridId CodeWriter::grid(ir::GridNeed need) {
    const bool is_known = need.radius.exists() && (is_invariant(need.radius) || info(need.radius).top_level);
    if (!is_known) need.radius = {};
    for (const ir::GridId grid : *grids_) {
        if (program_[grid] == need) return grid;
    }
    return grids_->emplace_back(program_.grids.add(need));
}

void CodeWriter::emit(Inst inst) {
    limits_.count_operation(where);
    inst.where = where;
    block_->push_back(std::move(inst));
}

Reg CodeWriter::emit_value(Inst inst, ir::Type type, TableId table) {
    const Reg result = fresh(type, table);
    inst.results = {result};
    emit(std::move(inst));
    return result;
}

void CodeWriter::append(ir::Block block) {
    std::ranges::move(block, std::back_inserter(*block_));
}

Reg CodeWriter::fresh(ir::Type type, TableId table) {
    return program_.regs.add({.type = type, .table = table, .top_level = at_top_level()});
}

ListId CodeWriter::new_list() {
    return program_.lists.add({.top_level = at_top_level()});
}

Reg CodeWriter::constant(ir::Type type, ir::Word value, TableId table) {
    const auto [entry, is_new] = constants_.try_emplace({type, value, table});
    if (is_new) entry->second = program_.regs.add({.type = type, .table = table, .constant = value});
    return entry->second;
}

Reg CodeWriter::input(ir::InputId input, ir::Type type) {
    return emit_invariant({.op = Op::input, .input = input}, {.type = type});
}

Reg CodeWriter::op(Op op, const Regs& args) {
    if (const std::optional<Reg> known = folded(op, args)) return *known;
    ir::RegInfo result{.type = ir::fixed_result_type(op).value_or(info(args.back()).type)};
    if (op == Op::select) result.table = info(args.back()).table;
    Inst inst{.op = op, .args = args};
    const bool is_hoisted = std::ranges::all_of(args, [&](Reg arg) { return is_invariant(arg); });
    const Reg made = is_hoisted ? emit_invariant(std::move(inst), result)
                                : emit_value(std::move(inst), result.type, result.table);
    follow_whole(op, args, made);
    return made;
}

std::optional<std::int64_t> CodeWriter::small_whole(Reg number) const {
    const ir::RegInfo about = info(number);
    if (about.type != ir::Type::number || !about.constant) return std::nullopt;
    const double value = ir::number_of(*about.constant);
    if (value != std::floor(value) || std::abs(value) > ir::most_items) return std::nullopt;
    return static_cast<std::int64_t>(value);
}

void CodeWriter::follow_whole(Op op, const Regs& args, Reg result) {
    if (op == Op::to_number) return note_whole(result, args[0]);
    if (op == Op::floor && wholes_.contains(args[0])) wholes_[result] = wholes_.at(args[0]);
    if (op != Op::add && op != Op::subtract) return;
    const bool is_swapped = op == Op::add && !wholes_.contains(args[0]);
    const auto whole = wholes_.find(args[is_swapped ? 1 : 0]);
    const std::optional<std::int64_t> step = small_whole(args[is_swapped ? 0 : 1]);
    if (whole != wholes_.end() && step)
        wholes_[result] = {whole->second.base, whole->second.offset + (op == Op::add ? *step : -*step)};
}

std::optional<Reg> CodeWriter::as_integer(Reg number) {
    if (const auto value = small_whole(number)) return constant(ir::Type::integer, *value);
    const auto found = wholes_.find(number);
    if (found == wholes_.end()) return std::nullopt;
    const auto [base, offset] = found->second;
    return offset == 0 ? base : op(Op::add, {base, constant(ir::Type::integer, offset)});
}

std::optional<Reg> CodeWriter::folded(Op op, const Regs& args) {
    const Reg a = args.front();
    const Reg b = args.back();
    const std::optional<ir::Word> first = info(a).constant;
    const std::optional<ir::Word> last = info(b).constant;
    if (op == Op::select && first) return args[*first != 0 ? 1 : 2];
    if (op == Op::both || op == Op::either) {
        const bool neutral = op == Op::both;
        if (is(a, neutral) || is(b, !neutral)) return b;
        if (is(b, neutral) || is(a, !neutral)) return a;
    }
    if (!first || !last) return std::nullopt;
    const auto value_of = [&](ir::Word word) {
        return info(a).type == ir::Type::number ? ir::number_of(word)
                                                : static_cast<double>(static_cast<std::int64_t>(word));
    };
    const double x = value_of(*first);
    const double y = value_of(*last);
    switch (op) {
        case Op::invert: return boolean(*first == 0);
        case Op::negate: return number(-x);
        case Op::to_number: return number(x);
        case Op::floor: return number(std::floor(x));
        case Op::abs: return number(std::abs(x));
        case Op::multiply:
            return info(a).type == ir::Type::number ? number(x * y)
                                                    : constant(ir::Type::integer, *first * *last);
        case Op::divide: return number(x / y);
        case Op::less: return boolean(x < y);
        case Op::less_equal: return boolean(x <= y);
        case Op::equal: return boolean(info(a).type == ir::Type::number ? x == y : *first == *last);
        default: return std::nullopt;
    }
}

Reg CodeWriter::emit_invariant(Inst inst, ir::RegInfo result) {
    const auto [entry, is_new] = invariant_by_definition_.try_emplace({inst.op, inst.input, inst.args});
    if (!is_new) return entry->second;
    result.top_level = true;
    entry->second = program_.regs.add(result);
    invariants_.insert(entry->second);
    inst.results = {entry->second};
    const Restore in_prologue(block_, &prologue_);
    emit(std::move(inst));
    return entry->second;
}

}  // namespace shoal::check
