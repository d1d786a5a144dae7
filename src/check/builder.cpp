#include "check/builder.hpp"

#include <algorithm>
#include <limits>

namespace shoal::check {

ir::Block Builder::section(const Action& write) {
    prologue_.clear();
    steady_.clear();
    known_steady_.clear();
    ir::Block body = nested(write);
    std::ranges::move(body, std::back_inserter(prologue_));
    return std::exchange(prologue_, {});
}

ir::Block Builder::nested(const Action& write) {
    ir::Block block;
    const Restore inside(block_, &block);
    const Restore place(where);
    write();
    return block;
}

ir::Block Builder::outside_blocks(const Action& write) {
    const Restore<std::vector<ir::GridId>*> outside(grids_, nullptr);
    return nested(write);
}

void Builder::enclose(Inst& holder, const Action& write) {
    const Restore inside(grids_, &holder.grids);
    holder.body = nested(write);
}

ir::GridId Builder::grid(ir::GridNeed need) {
    const bool is_known = need.radius.exists() && (is_steady(need.radius) || program_[need.radius].top_level);
    if (!is_known) need.radius = {};
    for (const ir::GridId grid : *grids_) {
        if (program_[grid] == need) return grid;
    }
    return grids_->emplace_back(program_.grids.add(need));
}

void Builder::spend() {
    constexpr int most_operations = 200'000;
    if (++spent_ <= most_operations) return;
    throw TooLarge{{where,
                    "with its defs and actions written out, the model has more than 200,000 operations",
                    "a def is written out at each call, so call it once and keep the result with `let`"}};
}

void Builder::add(Inst inst) {
    spend();
    inst.where = where;
    block_->push_back(std::move(inst));
}

void Builder::append(ir::Block block) {
    std::ranges::move(block, std::back_inserter(*block_));
}

Reg Builder::fresh(ir::Type type, TableId table) {
    return program_.regs.add({.type = type, .table = table, .top_level = at_top()});
}

Reg Builder::add_with_result(Inst inst, ir::Type type, TableId table) {
    const Reg result = fresh(type, table);
    inst.results = {result};
    add(std::move(inst));
    return result;
}

Reg Builder::constant(ir::Type type, ir::Word value, TableId table) {
    const auto [entry, is_new] = constants_.try_emplace({type, value, table});
    if (is_new) entry->second = program_.regs.add({.type = type, .table = table, .constant = value});
    return entry->second;
}

Reg Builder::zero_like(Reg reg) {
    const ir::RegInfo info = program_[reg];
    return info.table.exists() ? nobody(info.table) : constant(info.type, 0);
}

Reg Builder::add_steady(Inst inst, ir::RegInfo info) {
    const auto [entry, is_new] = known_steady_.try_emplace({inst.op, inst.input, inst.args});
    if (!is_new) return entry->second;
    info.top_level = true;
    entry->second = program_.regs.add(info);
    steady_.insert(entry->second);
    inst.results = {entry->second};
    const Restore at_the_top(block_, &prologue_);
    add(std::move(inst));
    return entry->second;
}

Reg Builder::input(ir::InputId input, ir::Type type) {
    return add_steady({.op = Op::input, .input = input}, {.type = type});
}

std::optional<Reg> Builder::folded(Op op, const Regs& args) {
    const Reg a = args.front();
    const Reg b = args.back();
    const std::optional<ir::Word> first = program_[a].constant;
    const std::optional<ir::Word> last = program_[b].constant;
    if (op == Op::select && first) return args[*first != 0 ? 1 : 2];
    if (op == Op::both || op == Op::either) {
        const bool neutral = op == Op::both;
        if (is(a, neutral) || is(b, !neutral)) return b;
        if (is(b, neutral) || is(a, !neutral)) return a;
    }
    if (!first || !last) return std::nullopt;
    const double x = ir::number_of(*first);
    const double y = ir::number_of(*last);
    switch (op) {
        case Op::invert: return boolean(*first == 0);
        case Op::negate: return number(-x);
        case Op::abs: return number(std::abs(x));
        case Op::multiply: return number(x * y);
        case Op::divide: return number(x / y);
        case Op::less: return boolean(x < y);
        case Op::less_equal: return boolean(x <= y);
        case Op::equal: return boolean(program_[a].type == ir::Type::number ? x == y : *first == *last);
        default: return std::nullopt;
    }
}

Reg Builder::op(Op op, const Regs& args) {
    if (const std::optional<Reg> known = folded(op, args)) return *known;
    ir::RegInfo info{.type = program_[args.back()].type};
    if (op == Op::select) info.table = program_[args.back()].table;
    if (op == Op::less || op == Op::less_equal || op == Op::equal) info.type = ir::Type::boolean;
    if (op == Op::to_number || op == Op::fraction) info.type = ir::Type::number;
    if (op == Op::to_integer) info.type = ir::Type::integer;
    Inst inst{.op = op, .args = args};
    if (std::ranges::all_of(args, [&](Reg arg) { return is_steady(arg); }))
        return add_steady(std::move(inst), info);
    return add_with_result(std::move(inst), info.type, info.table);
}

Reg Builder::is_finite(Reg value) {
    return less(op(Op::abs, {value}), number(std::numeric_limits<double>::infinity()));
}

// Adding a half first would round the number just below 0.5 up.
Reg Builder::round(Reg value) {
    const Reg whole = op(Op::floor, {value});
    const Reg rest = subtract(value, whole);
    return add(whole, select(at_most(number(0.5), rest), number(1), number(0)));
}

Reg Builder::declare(Reg first) {
    const ir::RegInfo info = program_[first];
    return add_with_result({.op = Op::declare, .args = {first}}, info.type, info.table);
}

Reg Builder::read(Reg variable) {
    const ir::RegInfo info = program_[variable];
    return add_with_result({.op = Op::read, .args = {variable}}, info.type, info.table);
}

Regs Builder::declare(const Regs& firsts) {
    Regs variables;
    for (const Reg first : firsts) variables.push_back(declare(first));
    return variables;
}

Regs Builder::read(const Regs& variables) {
    Regs values;
    for (const Reg variable : variables) values.push_back(read(variable));
    return values;
}

void Builder::branch(Reg condition, const Action& then, const Action& otherwise) {
    Inst inst{.op = Op::branch, .args = {condition}, .body = nested(then)};
    if (otherwise) inst.otherwise = nested(otherwise);
    if (is(condition, true)) return append(std::move(inst.body));
    if (is(condition, false)) return append(std::move(inst.otherwise));
    add(std::move(inst));
}

void Builder::repeat(Reg count, const std::function<void(Reg, Reg)>& body) {
    Inst loop{
        .op = Op::repeat, .results = {fresh(ir::Type::number), fresh(ir::Type::integer)}, .args = {count}};
    loop.body = nested([&] { body(loop.results[0], loop.results[1]); });
    add(std::move(loop));
}

ListId Builder::new_list() {
    return program_.lists.add({.top_level = at_top()});
}

}  // namespace shoal::check
