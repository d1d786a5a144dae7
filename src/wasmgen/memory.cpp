// Reading and writing memory.
#include "wasmgen/operations.hpp"

namespace shoal::wasmgen {
namespace {

using enum Opcode;
using ir::Format;
using ir::Type;

// Pushes an address for the element, and gives the offset that is still to be added.
std::uint32_t push_base(Code& code, const Inst& inst) {
    const ir::Access& access = inst.access;
    code.push(inst.args[0]);
    const std::optional<ir::Word> known = code.constant_in(inst.args[1]);
    if (known && *known <= UINT16_MAX) return *known * access.stride + access.offset;
    code.push(inst.args[1]);
    code.add(i32_wrap_i64);
    code.push_i32(access.stride);
    code.add(i32_mul);
    code.add(i32_add);
    return access.offset;
}

// The same, but a masked access goes elsewhere while its block is not running.
std::uint32_t push_place(Code& code, const Inst& inst, std::int32_t elsewhere) {
    if (!inst.access.is_masked || !code.mask) return push_base(code, inst);
    push_element_address(code, inst);
    code.push_i32(elsewhere);
    code.push_mask();
    code.add(select);
    return 0;
}

Opcode load_of_integer(Format format) {
    switch (format) {
        case Format::u8: return i64_load8_u;
        case Format::i8: return i64_load8_s;
        case Format::i32: return i64_load32_s;
        case Format::u32: return i64_load32_u;
        default: return i64_load;
    }
}

void read(Code& code, const Inst& inst, const Scratch& scratch) {
    const Format format = inst.access.format;
    const Type type = code.type_of(inst.result());
    const std::uint32_t offset = push_place(code, inst, scratch.zero);
    if (format == Format::f64) return code.access(f64_load, offset);
    if (format == Format::pointer) return code.access(i32_load, offset);
    if (type == Type::byte) return code.access(i32_load8_u, offset);
    code.access(load_of_integer(format), offset);
    if (type != Type::boolean) return;
    code.push_i64(0);
    code.add(i64_ne);
}

void write(Code& code, const Inst& inst, const Scratch& scratch) {
    const Format format = inst.access.format;
    const std::uint32_t offset = push_place(code, inst, scratch.spare);
    code.push(inst.args[2]);
    if (format == Format::f64) return code.access(f64_store, offset);
    if (format == Format::pointer) return code.access(i32_store, offset);
    to_word(code, code.type_of(inst.args[2]));
    const int size = ir::size_of(format);
    code.access(size == 1 ? i64_store8 : size == 4 ? i64_store32 : i64_store, offset);
}

// The copies are of a few words, for which `memory.copy` would be a slow call.
void copy(Code& code, const Inst& inst) {
    const ir::Word size = code.constant_in(inst.args[2]).value_or(1);
    if (size % sizeof(ir::Word) != 0) throw std::logic_error("`copy_memory` is not of whole words");
    for (std::uint32_t offset = 0; offset < size; offset += sizeof(ir::Word)) {
        code.push(inst.args[0]);
        code.push(inst.args[1]);
        code.access(i64_load, offset);
        code.access(i64_store, offset);
    }
}

}  // namespace

void push_element_address(Code& code, const Inst& inst) {
    const std::uint32_t offset = push_base(code, inst);
    if (offset == 0) return;
    code.push_i32(static_cast<std::int32_t>(offset));
    code.add(i32_add);
}

void emit_memory(Code& code, const Inst& inst, const Scratch& scratch) {
    switch (inst.op) {
        case Op::read_memory: return read(code, inst, scratch);
        case Op::write_memory:
        case Op::write_lanes: return write(code, inst, scratch);
        case Op::copy_memory: return copy(code, inst);
        default:
            throw std::logic_error("WebAssembly has no translation of `" + std::string(ir::name_of(inst.op)) +
                                   "`");
    }
}

}  // namespace shoal::wasmgen
