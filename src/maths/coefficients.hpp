// Printed by coefficients.py: change that, not this. Polynomials start from the constant term.
#pragma once

#include <array>
#include <cstdint>

namespace shoal::maths {

inline constexpr double two_over_pi = 0x1.45f306dc9c883p-1;
inline constexpr double one_over_ln2 = 0x1.71547652b82fep+0;
inline constexpr double sqrt_half = 0x1.6a09e667f3bcdp-1;
inline constexpr double half_pi_squared = 0x1.3bd3cc9be45dep+1;

// All but the last part times a whole number under 2^20 are exact.
inline constexpr std::array<double, 4> half_pi_in_four = {
    0x1.921fb544p+0,
    0x1.0b46p-34,
    0x1.1a626331p-54,
    0x1.1701b839a252p-88,
};

// The first part has 26 bits.
inline constexpr std::array<double, 2> half_pi_in_two = {
    0x1.921fb5p+0,
    0x1.110b4611a6263p-26,
};

// The first part times a whole number up to 4 is exact.
inline constexpr std::array<double, 2> quarter_pi_in_two = {
    0x1.921fb54442d18p-1,
    0x1.1a62633145c07p-55,
};

// The first part times a whole number under 2^11 is exact.
inline constexpr std::array<double, 2> ln2_in_two = {
    0x1.62e42fefa38p-1,
    0x1.ef35793c7673p-45,
};

// 2 / pi in fixed point, from the top. The first word is the whole part.
inline constexpr std::array<std::uint64_t, 20> two_over_pi_bits = {
    0x0000000000000000, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
    0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41,
    0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7,
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab,
};

// sin x = x + x^3 P(x^2) for |x| <= 0.8, to 57.5 bits.
inline constexpr std::array<double, 6> sin_coefficients = {
    -0x1.5555555555545p-3, 0x1.111111110f26dp-7,   -0x1.a01a019b4e195p-13,
    0x1.71de34ccf16bcp-19, -0x1.ae5ddfc7f7f9ap-26, 0x1.5d6bde2c2f2c3p-33,
};

// cos x = 1 - x^2 / 2 + x^4 P(x^2) for |x| <= 0.8, to 63.5 bits.
inline constexpr std::array<double, 6> cos_coefficients = {
    0x1.5555555555548p-5,   -0x1.6c16c16c149a5p-10, 0x1.a01a019bef044p-16,
    -0x1.27e4f77e2c915p-22, 0x1.1ee98d7c88204p-29,  -0x1.8f7e01f39005bp-37,
};

// tan x = x + x^3 P(x^2) / (half_pi_squared - x^2) for |x| <= 0.786, to 56.5 bits.
inline constexpr std::array<double, 7> tan_coefficients = {
    0x1.a51a6625307b6p-1,   -0x1.1cda81184ac85p-8,  -0x1.68b8016f23c64p-13, -0x1.f438ae55a0beap-18,
    -0x1.63ec5d7b86919p-22, -0x1.fbd6b30126661p-27, -0x1.9aad89c2889d1p-31,
};

// atan x = x + x^3 P(x^2) for |x| <= 0.5, to 57.8 bits.
inline constexpr std::array<double, 12> atan_coefficients = {
    -0x1.5555555555516p-2, 0x1.999999999113bp-3, -0x1.249249215daap-3,  0x1.c71c7090d18fbp-4,
    -0x1.745cf4c8b3133p-4, 0x1.3b113d972b595p-4, -0x1.10f31d5bedf53p-4, 0x1.dfe95f39d8727p-5,
    -0x1.a397f51023a73p-5, 0x1.56f48032b3cc2p-5, -0x1.c17ba2bf54aabp-6, 0x1.4b7e135f37967p-7,
};

// exp x = 1 + x + x^2 P(x) for |x| <= 0.3467, to 57.9 bits.
inline constexpr std::array<double, 10> exp_coefficients = {
    0x1.000000000000ap-1,  0x1.555555555550bp-3,  0x1.555555555079p-5,   0x1.1111111124b11p-7,
    0x1.6c16c1843e9bfp-10, 0x1.a01a0136d518ap-13, 0x1.a01999f9011bfp-16, 0x1.71df0f433273cp-19,
    0x1.28ad74f622107p-22, 0x1.ad9bfb3aaa511p-26,
};

// 2 atanh x = 2 x + x^3 P(x^2) for |x| <= 0.1716, to 59.5 bits.
inline constexpr std::array<double, 7> log_coefficients = {
    0x1.5555555555592p-1, 0x1.999999997ff21p-2, 0x1.24924941e142p-2,  0x1.c71c5213d63fp-3,
    0x1.74663d286d0d8p-3, 0x1.39a1df35d7c93p-3, 0x1.2f043fe7d3841p-3,
};

// 2 atanh x = 2 x + (2/3) x^3 + (2/3) x^5 P(x^2) for |x| <= 0.1716, to 66.3 bits.
inline constexpr std::array<double, 7> precise_log_coefficients = {
    0x1.3333333333464p-1, 0x1.b6db6db683bcfp-2, 0x1.555555a212961p-2, 0x1.1745af677d031p-2,
    0x1.d8ae6382d2c1fp-3, 0x1.973fb4e90a016p-3, 0x1.9565c7c2baa08p-3,
};

}  // namespace shoal::maths
