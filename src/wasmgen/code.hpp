// The instructions and locals of one WebAssembly function, as they are written.
#pragma once

#include <map>

#include "lower/lower.hpp"
#include "wasmgen/encoding.hpp"

namespace shoal::wasmgen {

using ir::Inst;
using ir::Op;
using ir::Reg;

// A boolean is 0 or 1, and a byte is below 256.
ValueType value_type(ir::Type type);

struct Local {
    std::uint32_t index = 0;
    ValueType type = ValueType::i32;
};

// A function as a module holds it.
struct Body {
    Bytes code;
    std::vector<std::size_t> unlikely_jumps;  // their places in the code
};

class Code {
public:
    explicit Code(const lower::Function& function);

    [[nodiscard]] ir::Type type_of(Reg reg) const { return regs_[reg].type; }
    [[nodiscard]] std::optional<ir::Word> constant_in(Reg reg) const { return regs_[reg].constant; }

    void add(Opcode opcode) { bytes_.byte(static_cast<std::uint8_t>(opcode)); }
    void add(Opcode opcode, std::uint32_t operand);
    void add(LongOpcode opcode);
    void begin(Opcode block);  // one that gives no value
    void mark_next_as_unlikely() { unlikely_jumps_.push_back(bytes_.all().size()); }
    void access(Opcode load_or_store, std::uint32_t offset);

    void push_i32(std::int32_t value);
    void push_i64(std::int64_t value);
    void push(Reg reg);
    void push(Local local) { add(Opcode::local_get, local.index); }
    void pop(Local local) { add(Opcode::local_set, local.index); }
    void pop(Reg reg) { pop(locals_[reg]); }

    // Browsers limit a function's locals, and compile slowly with many, so each is used again once it is
    // free.
    Local take(ValueType type);
    void release(Local local) { free_[local.type].push_back(local); }
    void define(Reg reg) { locals_[reg] = take(value_type(type_of(reg))); }
    void release(Reg reg) { release(locals_[reg]); }

    // Throws InputError if no browser would take it.
    [[nodiscard]] Body finish() const;

    // Inside a predicated block, the local that says whether it is running.
    std::optional<Local> mask;
    void push_mask() { mask ? push(*mask) : push_i32(1); }

private:
    const ir::Registers& regs_;
    std::uint32_t parameters_ = 0;
    ir::IdVector<Reg, Local> locals_;
    std::vector<ValueType> declared_;
    std::map<ValueType, std::vector<Local>> free_;
    Bytes bytes_;
    std::vector<std::size_t> unlikely_jumps_;
};

}  // namespace shoal::wasmgen
