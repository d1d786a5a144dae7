#include "wasmgen/encoding.hpp"

namespace shoal::wasmgen {
namespace {

constexpr std::uint8_t low_bits = 0x7F;
constexpr std::uint8_t more_follow = 0x80;

}  // namespace

void Bytes::count(std::uint64_t value) {
    for (; value > low_bits; value >>= 7) byte((value & low_bits) | more_follow);
    byte(value);
}

void Bytes::integer(std::int64_t value) {
    for (; value < -64 || value > 63; value >>= 7) byte((value & low_bits) | more_follow);
    byte(value & low_bits);
}

void Bytes::word(std::uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) byte(value >> shift);
}

void Bytes::name(std::string_view text) {
    count(text.size());
    bytes_.insert(bytes_.end(), text.begin(), text.end());
}

void Bytes::append(const Bytes& more) {
    bytes_.insert(bytes_.end(), more.bytes_.begin(), more.bytes_.end());
}

void Bytes::append_with_size(const Bytes& more) {
    count(more.bytes_.size());
    append(more);
}

}  // namespace shoal::wasmgen
