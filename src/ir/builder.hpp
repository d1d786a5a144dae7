// Appends instructions to a block, for the passes that write new code.
#pragma once

#include <functional>
#include <map>

#include "ir/inst.hpp"

namespace shoal::ir {

class Builder {
public:
    using Action = std::function<void()>;

    Builder(Registers& regs, Block& block) : regs_(regs), block_(&block) {}

    Location where;  // given to each new instruction

    [[nodiscard]] const RegInfo& info(Reg reg) const { return regs_[reg]; }
    Reg fresh(Type type, TableId table = {}) { return regs_.add({.type = type, .table = table}); }
    Reg fresh_like(Reg other) { return fresh(info(other).type, info(other).table); }
    Reg constant(Type type, Word value, TableId table = {});
    Reg number(double value) { return constant(Type::number, word_of(value)); }
    Reg integer(std::int64_t value) { return constant(Type::integer, value); }
    Reg boolean(bool value) { return constant(Type::boolean, value ? 1 : 0); }

    // An instruction that already has a place in the source keeps it.
    void add(Inst inst);
    void add(Block block);
    Reg add(Inst inst, Type result, TableId table = {});

    // An operation without attributes, whose signature gives the type of its one result.
    Reg op(Op op, Regs args);

    // What `write` adds goes to another block.
    Block nested(const Action& write);
    void in_block(Block& block, const Action& write);

    void branch(Reg condition, const Action& then, const Action& otherwise = {});
    void assign(Reg variable, Reg value) { add({.op = Op::assign, .args = {variable, value}}); }

private:
    Registers& regs_;
    Block* block_;
    std::map<std::tuple<Type, Word, TableId>, Reg> constants_;
};

}  // namespace shoal::ir
