// Pure operations, and changes to variables.
#include "wasmgen/operations.hpp"

namespace shoal::wasmgen {
namespace {

using enum Opcode;
using ir::Type;

Opcode by_type(Type type, Opcode for_i32, Opcode for_i64, Opcode for_f64) {
    if (type == Type::number) return for_f64;
    return type == Type::integer ? for_i64 : for_i32;
}

// For an operation that is one instruction, given the type of its arguments.
Opcode opcode_for(Op op, Type type) {
    switch (op) {
        case Op::add: return by_type(type, i32_add, i64_add, f64_add);
        case Op::subtract: return by_type(type, i32_sub, i64_sub, f64_sub);
        case Op::multiply: return by_type(type, i32_mul, i64_mul, f64_mul);
        case Op::less: return by_type(type, i32_lt_s, i64_lt_s, f64_lt);
        case Op::less_equal: return by_type(type, i32_le_s, i64_le_s, f64_le);
        case Op::equal: return by_type(type, i32_eq, i64_eq, f64_eq);
        case Op::divide: return f64_div;
        case Op::negate: return f64_neg;
        case Op::abs: return f64_abs;
        case Op::floor: return f64_floor;
        case Op::sqrt: return f64_sqrt;
        case Op::to_number: return type == Type::byte ? f64_convert_i32_s : f64_convert_i64_s;
        case Op::both: return i32_and;
        case Op::either: return i32_or;
        case Op::invert: return i32_eqz;
        case Op::bit_and: return i64_and;
        case Op::bit_or: return i64_or;
        case Op::bit_xor: return i64_xor;
        case Op::shift_left: return i64_shl;
        case Op::shift_right: return i64_shr_u;
        case Op::leading_zeros: return i64_clz;
        default:
            throw std::logic_error("WebAssembly has no translation of `" + std::string(ir::name_of(op)) +
                                   "`");
    }
}

void keep_bits(Code& code, std::int32_t bits) {
    code.push_i32(bits);
    code.add(i32_and);
}

void calculate(Code& code, const Inst& inst) {
    const Type type = code.type_of(inst.args.front());
    const bool heeds_sign = inst.op == Op::less || inst.op == Op::less_equal || inst.op == Op::to_number;
    for (const Reg arg : inst.args) {
        code.push(arg);
        if (type == Type::byte && heeds_sign) code.add(i32_extend8_s);
    }
    code.add(opcode_for(inst.op, type));
    if (code.type_of(inst.result()) == Type::byte) keep_bits(code, UINT8_MAX);
}

// WebAssembly has no wide product, so this one is put together from those of the halves.
void upper_product(Code& code, Reg x, Reg y) {
    const auto take_half = [&](bool upper) {
        code.push_i64(upper ? 32 : UINT32_MAX);
        code.add(upper ? i64_shr_u : i64_and);
    };
    const auto push_product = [&](bool upper_of_x, bool upper_of_y) {
        code.push(x);
        take_half(upper_of_x);
        code.push(y);
        take_half(upper_of_y);
        code.add(i64_mul);
    };
    const Local middle = code.take(ValueType::i64);
    push_product(false, false);
    take_half(true);
    push_product(true, false);
    code.add(i64_add);
    code.pop(middle);

    code.push(middle);
    take_half(false);
    push_product(false, true);
    code.add(i64_add);
    take_half(true);

    code.push(middle);
    take_half(true);
    code.add(i64_add);
    push_product(true, true);
    code.add(i64_add);
    code.release(middle);
}

// Browsers would jump to select a number, and often guess wrong, so its bits are selected instead.
template <class PushCondition>
void choose(Code& code, Reg if_true, Reg if_false, const PushCondition& push_condition) {
    const bool is_number = code.type_of(if_true) == Type::number;
    for (const Reg value : {if_true, if_false}) {
        code.push(value);
        if (is_number) code.add(i64_reinterpret_f64);
    }
    push_condition();
    code.add(select);
    if (is_number) code.add(f64_reinterpret_i64);
}

// The value where the block is running, and otherwise zero.
void push_or_zero(Code& code, Reg value) {
    if (!code.mask) return code.push(value);
    if (code.constant_in(value) == 1 && code.type_of(value) != Type::number) {
        code.push_mask();
        if (code.type_of(value) == Type::integer) code.add(i64_extend_i32_u);
        return;
    }
    code.push(value);
    to_word(code, code.type_of(value));
    code.push_i64(0);
    code.push_mask();
    code.add(i64_extend_i32_u);
    code.add(i64_sub);
    code.add(i64_and);
    from_word(code, code.type_of(value));
}

}  // namespace

void to_word(Code& code, Type type) {
    if (type != Type::integer) code.add(type == Type::number ? i64_reinterpret_f64 : i64_extend_i32_u);
}

void from_word(Code& code, Type type) {
    if (type != Type::integer) code.add(type == Type::number ? f64_reinterpret_i64 : i32_wrap_i64);
    if (type == Type::boolean) keep_bits(code, 1);
    if (type == Type::byte) keep_bits(code, UINT8_MAX);
}

void emit_pure(Code& code, const Inst& inst) {
    const ir::Regs& args = inst.args;
    switch (inst.op) {
        case Op::select: return choose(code, args[1], args[2], [&] { code.push(args[0]); });
        case Op::below: return upper_product(code, args[0], args[1]);
        case Op::element: return push_element_address(code, inst);
        case Op::to_word: code.push(args[0]); return to_word(code, code.type_of(args[0]));
        case Op::from_word: code.push(args[0]); return from_word(code, code.type_of(inst.result()));
        case Op::truncate:
            code.push(args[0]);
            code.add(LongOpcode::i32_trunc_sat_f64_s);
            return code.add(i64_extend_i32_u);

        // There is one lane.
        case Op::lane_number: return code.push_i64(0);
        case Op::is_running: return code.push_mask();
        case Op::count_lanes: code.push_mask(); return code.add(i64_extend_i32_u);
        case Op::any_lane:
            code.push(args[0]);
            code.push_mask();
            return code.add(i32_and);
        default: return calculate(code, inst);
    }
}

void emit_assign(Code& code, Reg variable, Reg value) {
    if (code.mask) {
        choose(code, value, variable, [&] { code.push_mask(); });
    } else {
        code.push(value);
    }
    code.pop(variable);
}

// A sum that started at 0 is never -0, so adding 0 changes nothing.
void emit_accumulate(Code& code, Reg variable, Reg amount) {
    code.push(variable);
    push_or_zero(code, amount);
    code.add(opcode_for(Op::add, code.type_of(variable)));
    code.pop(variable);
}

// A sum of bytes wraps round only here, which spares each addition a step.
void emit_read(Code& code, Reg variable) {
    code.push(variable);
    if (code.type_of(variable) == Type::byte) keep_bits(code, UINT8_MAX);
}

}  // namespace shoal::wasmgen
