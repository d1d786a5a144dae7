#include "ir/builder.hpp"

#include "ir/signature.hpp"

namespace shoal::ir {

Reg Builder::constant(Type type, Word value, TableId table) {
    const auto [entry, is_new] = constants_.try_emplace({type, value, table});
    if (is_new) entry->second = regs_.add({.type = type, .table = table, .constant = value});
    return entry->second;
}

void Builder::add(Inst inst) {
    if (inst.where.line == 0) inst.where = where;
    block_->push_back(std::move(inst));
}

void Builder::add(Block block) {
    for (Inst& inst : block) add(std::move(inst));
}

Reg Builder::add(Inst inst, Type result, TableId table) {
    const Reg reg = fresh(result, table);
    inst.results = {reg};
    add(std::move(inst));
    return reg;
}

Reg Builder::op(Op op, Regs args) {
    const std::optional<Type> fixed = fixed_result_type(op);
    const RegInfo result = fixed ? RegInfo{.type = *fixed} : regs_[args.back()];
    return add({.op = op, .args = std::move(args)}, result.type, result.table);
}

Block Builder::nested(const Action& write) {
    Block block;
    in_block(block, write);
    return block;
}

void Builder::in_block(Block& block, const Action& write) {
    Block* outer = std::exchange(block_, &block);
    const Location outer_place = where;
    write();
    where = outer_place;
    block_ = outer;
}

void Builder::branch(Reg condition, const Action& then, const Action& otherwise) {
    Inst inst{.op = Op::branch, .args = {condition}, .body = nested(then)};
    if (otherwise) inst.otherwise = nested(otherwise);
    add(std::move(inst));
}

}  // namespace shoal::ir
