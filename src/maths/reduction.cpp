// Payne and Hanek's method: multiply by 2 / pi in fixed point, skipping the bits that only add whole turns.
#include "maths/reduction.hpp"

namespace shoal::maths {
namespace {

__extension__ using Unsigned128 = unsigned __int128;
__extension__ using Signed128 = __int128;

// Quarter turns are held in 128 bits, with two before the point, so that whole turns overflow and vanish.
constexpr int quarter_turn_places = 126;
constexpr double quarter_turn_unit = 0x1p-126;

// The 64 bits of 2 / pi that start with the one worth 2^-place.
std::uint64_t two_over_pi_from(int place) {
    const int skipped = place + 63;
    const int word = skipped / 64;
    const Unsigned128 pair = (Unsigned128{two_over_pi_bits[word]} << 64) | two_over_pi_bits[word + 1];
    return static_cast<std::uint64_t>(pair >> (64 - skipped % 64));
}

Unsigned128 quarter_turns_in(double x) {
    // |x| = significand * 2^exponent
    const std::uint64_t bits = bits_of(abs(x));
    const Unsigned128 significand = (bits & fraction_mask) | (fraction_mask + 1);
    const int exponent = static_cast<int>(bits >> fraction_bits) - exponent_bias - fraction_bits;

    const int first_place = exponent - 1;
    const Unsigned128 top = significand * two_over_pi_from(first_place);
    const Unsigned128 middle = significand * two_over_pi_from(first_place + 64);
    const Unsigned128 bottom = significand * two_over_pi_from(first_place + 128);
    const Unsigned128 turns = (top << 64) + middle + (bottom >> 64);
    return x < 0 ? -turns : turns;
}

DoubleDouble<double> to_radians(Signed128 quarter_turns) {
    const auto high = static_cast<double>(quarter_turns);
    const auto low = static_cast<double>(quarter_turns - static_cast<Signed128>(high));
    const DoubleDouble<double> half_pi = {half_pi_in_two[0], half_pi_in_two[1]};
    const DoubleDouble<double> product = wide_product(high * quarter_turn_unit, half_pi);
    return exact_sum(product.high, product.low + low * quarter_turn_unit * (half_pi.high + half_pi.low));
}

}  // namespace

// No double is within 2^-62 quarter turns of a whole number of them, so the remainder keeps over 60 bits.
ReducedAngle<double> reduce_large_angle(double x) {
    constexpr Unsigned128 half = Unsigned128{1} << (quarter_turn_places - 1);
    const Unsigned128 turns = quarter_turns_in(x);
    const Unsigned128 nearest = (turns + half) >> quarter_turn_places;
    const auto remainder = static_cast<Signed128>(turns - (nearest << quarter_turn_places));
    return {static_cast<std::uint64_t>(nearest), to_radians(remainder)};
}

}  // namespace shoal::maths
