#include "wasmgen/code.hpp"

#include "shoal/error.hpp"

namespace shoal::wasmgen {

ValueType value_type(ir::Type type) {
    if (type == ir::Type::number) return ValueType::f64;
    return type == ir::Type::integer ? ValueType::i64 : ValueType::i32;
}

Code::Code(const lower::Function& function) : regs_(function.regs), locals_(function.regs.size()) {
    for (const Reg parameter : function.parameters)
        locals_[parameter] = {parameters_++, value_type(type_of(parameter))};
}

void Code::add(Opcode opcode, std::uint32_t operand) {
    add(opcode);
    bytes_.count(operand);
}

void Code::add(LongOpcode opcode) {
    bytes_.byte(0xFC);
    bytes_.count(static_cast<std::uint8_t>(opcode));
}

void Code::begin(Opcode block) {
    constexpr std::uint8_t no_result = 0x40;
    add(block);
    bytes_.byte(no_result);
}

void Code::access(Opcode load_or_store, std::uint32_t offset) {
    constexpr std::uint32_t any_alignment = 0;
    add(load_or_store, any_alignment);
    bytes_.count(offset);
}

void Code::push_i32(std::int32_t value) {
    add(Opcode::i32_const);
    bytes_.integer(value);
}

void Code::push_i64(std::int64_t value) {
    add(Opcode::i64_const);
    bytes_.integer(value);
}

void Code::push(Reg reg) {
    const std::optional<ir::Word> constant = constant_in(reg);
    if (!constant) return push(locals_[reg]);
    if (type_of(reg) == ir::Type::integer) return push_i64(static_cast<std::int64_t>(*constant));
    if (type_of(reg) == ir::Type::byte) return push_i32(static_cast<std::uint8_t>(*constant));
    if (type_of(reg) != ir::Type::number) return push_i32(static_cast<std::int32_t>(*constant));
    add(Opcode::f64_const);
    bytes_.word(*constant);
}

Local Code::take(ValueType type) {
    std::vector<Local>& free = free_[type];
    if (free.empty()) {
        declared_.push_back(type);
        return {parameters_ + static_cast<std::uint32_t>(declared_.size()) - 1, type};
    }
    const Local local = free.back();
    free.pop_back();
    return local;
}

Body Code::finish() const {
    Bytes whole;
    whole.count(declared_.size());
    for (const ValueType type : declared_) {
        whole.count(1);
        whole.type(type);
    }
    std::vector<std::size_t> jumps = unlikely_jumps_;
    for (std::size_t& place : jumps) place += whole.all().size();
    whole.append(bytes_);
    whole.byte(static_cast<std::uint8_t>(Opcode::end));

    // Every browser has these limits.
    constexpr std::size_t most_locals = 50'000;
    constexpr std::size_t most_bytes = 7'654'321;
    if (parameters_ + declared_.size() > most_locals || whole.all().size() > most_bytes)
        throw InputError(
            "a block of this model is too long for WebAssembly; split it, or install Shoal to run it");
    return {std::move(whole), std::move(jumps)};
}

}  // namespace shoal::wasmgen
