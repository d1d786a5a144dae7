// WebAssembly's binary format, as far as the emitter uses it.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace shoal::wasmgen {

enum class ValueType : std::uint8_t { i32 = 0x7F, i64 = 0x7E, f64 = 0x7C };

// Named as in the specification, with a suffix where C++ has the word already.
enum class Opcode : std::uint8_t {
    block = 0x02,
    loop = 0x03,
    if_then = 0x04,
    else_then = 0x05,
    end = 0x0B,
    br = 0x0C,
    br_if = 0x0D,
    return_now = 0x0F,
    call = 0x10,
    select = 0x1B,
    local_get = 0x20,
    local_set = 0x21,

    i32_load = 0x28,
    i64_load = 0x29,
    f64_load = 0x2B,
    i32_load8_u = 0x2D,
    i64_load8_s = 0x30,
    i64_load8_u = 0x31,
    i64_load32_s = 0x34,
    i64_load32_u = 0x35,
    i32_store = 0x36,
    i64_store = 0x37,
    f64_store = 0x39,
    i64_store8 = 0x3C,
    i64_store32 = 0x3E,

    i32_const = 0x41,
    i64_const = 0x42,
    f64_const = 0x44,

    i32_eqz = 0x45,
    i32_eq = 0x46,
    i32_lt_s = 0x48,
    i32_le_s = 0x4C,
    i64_eq = 0x51,
    i64_ne = 0x52,
    i64_lt_s = 0x53,
    i64_le_s = 0x57,
    i64_ge_s = 0x59,
    f64_eq = 0x61,
    f64_lt = 0x63,
    f64_le = 0x65,

    i32_add = 0x6A,
    i32_sub = 0x6B,
    i32_mul = 0x6C,
    i32_and = 0x71,
    i32_or = 0x72,
    i64_clz = 0x79,
    i64_add = 0x7C,
    i64_sub = 0x7D,
    i64_mul = 0x7E,
    i64_and = 0x83,
    i64_or = 0x84,
    i64_xor = 0x85,
    i64_shl = 0x86,
    i64_shr_u = 0x88,
    f64_abs = 0x99,
    f64_neg = 0x9A,
    f64_floor = 0x9C,
    f64_sqrt = 0x9F,
    f64_add = 0xA0,
    f64_sub = 0xA1,
    f64_mul = 0xA2,
    f64_div = 0xA3,

    i32_wrap_i64 = 0xA7,
    i64_extend_i32_u = 0xAD,
    f64_convert_i32_s = 0xB7,
    f64_convert_i64_s = 0xB9,
    i64_reinterpret_f64 = 0xBD,
    f64_reinterpret_i64 = 0xBF,
    i32_extend8_s = 0xC0,
};

// These follow the byte 0xFC.
enum class LongOpcode : std::uint8_t { i32_trunc_sat_f64_s = 0x02 };

class Bytes {
public:
    void byte(std::uint8_t value) { bytes_.push_back(value); }
    void type(ValueType type) { byte(static_cast<std::uint8_t>(type)); }

    // LEB128, in its unsigned and its signed form.
    void count(std::uint64_t value);
    void integer(std::int64_t value);

    void word(std::uint64_t value);
    void name(std::string_view text);
    void append(const Bytes& more);
    void append_with_size(const Bytes& more);

    [[nodiscard]] const std::vector<std::uint8_t>& all() const { return bytes_; }

private:
    std::vector<std::uint8_t> bytes_;
};

}  // namespace shoal::wasmgen
