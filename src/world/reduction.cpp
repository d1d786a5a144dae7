#include "world/reduction.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/wide_vectors.hpp"

namespace shoal::world {
namespace {

constexpr std::size_t lanes = 8;
constexpr std::size_t chunk_size = 256;
constexpr int bits_for_carries = 9;  // of a chunk's sum
constexpr std::size_t slices = 3;

using SliceSums = std::array<double, slices>;

// Adding a large power of two, and taking it away, cuts a number at a fixed binary place. Such slices add up
// without rounding, and so on lanes (Rump, Ogita and Oishi, 2008). It fails if bits lie below the last slice.
[[gnu::always_inline]] inline bool sum_in_slices(std::span<const double> values, SliceSums& sums) {
    std::int32_t top = 0;
    for (const double value : values)
        top = std::max(top, static_cast<std::int32_t>(std::bit_cast<std::uint64_t>(value) >> 52) & 0x7ff);
    constexpr int bits_in_a_slice = std::numeric_limits<double>::digits - bits_for_carries;
    constexpr int lowest_top = 200;  // the cuts must stay clear of underflow
    const int first_cut = std::max(top, lowest_top) + 1 + bits_for_carries;
    if (first_cut >= 0x7fe) return false;

    SliceSums cuts;
    for (std::size_t n = 0; n < slices; ++n)
        cuts[n] = std::bit_cast<double>(std::uint64_t{first_cut - n * bits_in_a_slice} << 52);
    std::array<std::array<double, lanes>, slices> by_lane{};
    std::array<double, lanes> lost{};
    for (std::size_t first = 0; first < values.size(); first += lanes) {
#pragma GCC unroll 1  // so that it is this loop that goes on lanes
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            double rest = values[first + lane];
            for (std::size_t n = 0; n < slices; ++n) {
                const double slice = (cuts[n] + rest) - cuts[n];
                by_lane[n][lane] += slice;
                rest -= slice;
            }
            lost[lane] += std::abs(rest);
        }
    }
    for (std::size_t n = 0; n < slices; ++n) sums[n] = std::reduce(by_lane[n].begin(), by_lane[n].end());
    return std::reduce(lost.begin(), lost.end()) == 0;
}

}  // namespace

void ExactSum::add(std::span<const double> values) {
    while (values.size() >= 2 * lanes) {
        const std::span chunk = values.first(std::min(chunk_size, values.size() / lanes * lanes));
        SliceSums sums{};
        bool is_exact = false;
        on_wide_vectors([&] { is_exact = sum_in_slices(chunk, sums); });
        add_each(is_exact ? sums : chunk);
        values = values.subspan(chunk.size());
    }
    add_each(values);
}

void ExactSum::add_each(std::span<const double> values) {
    constexpr std::size_t safe_additions = std::size_t{1} << 29;
    constexpr std::uint64_t limb_mask = 0xffffffff;
    for (const double value : values) {
        const auto bits = std::bit_cast<std::uint64_t>(value);
        const auto exponent = static_cast<int>((bits >> 52) & 0x7ff);
        if (exponent == 0x7ff) {
            beyond_ += value;
            continue;
        }
        const std::uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | (exponent > 0 ? 1ULL << 52 : 0);
        const int place = std::max(exponent - 1, 0);
        const int shift = place % limb_bits;
        const std::uint64_t upper = mantissa >> (limb_bits - shift);
        const std::int64_t sign = 1 - 2 * static_cast<std::int64_t>(bits >> 63);
        std::int64_t* limb = &limbs_[place / limb_bits];
        limb[0] += sign * static_cast<std::int64_t>((mantissa << shift) & limb_mask);
        limb[1] += sign * static_cast<std::int64_t>(upper & limb_mask);
        limb[2] += sign * static_cast<std::int64_t>(upper >> limb_bits);
    }
    since_carry_ += values.size();
    if (since_carry_ > safe_additions) carry();
}

void ExactSum::add(ExactSum other) {
    other.carry();
    for (std::size_t i = 0; i < limbs_.size(); ++i) limbs_[i] += other.limbs_[i];
    beyond_ += other.beyond_;
    carry();
}

// Leaves every limb but the last in [0, 2^32).
void ExactSum::carry() {
    for (std::size_t i = 0; i + 1 < limbs_.size(); ++i) {
        limbs_[i + 1] += limbs_[i] >> limb_bits;
        limbs_[i] &= 0xffffffff;
    }
    since_carry_ = 0;
}

double ExactSum::value() const {
    if (beyond_ != 0) return beyond_;
    ExactSum size = *this;
    size.carry();
    const bool negative = size.limbs_.back() < 0;
    if (negative) {
        for (std::int64_t& limb : size.limbs_) limb = -limb;
        size.carry();
    }
    int top = static_cast<int>(limbs_.size()) - 1;
    while (top > 2 && size.limbs_[top] == 0) --top;

    // Three limbs hold more bits than a double; one more bit says whether anything lies below them.
    __extension__ unsigned __int128 leading = 0;
    for (int i = top; i > top - 3; --i)
        leading = leading << limb_bits | static_cast<std::uint64_t>(size.limbs_[i]);
    const bool has_more =
        std::any_of(size.limbs_.begin(), size.limbs_.begin() + top - 2, [](auto limb) { return limb != 0; });
    const double result =
        std::ldexp(static_cast<double>(leading | (has_more ? 1 : 0)), (top - 2) * limb_bits - 1074);
    return negative ? -result : result;
}

void Total::add(std::span<const double> values) {
    if (kind_ == ir::Reduction::sum) return sum_.add(values);
    for (const double value : values) {
        if (kind_ == ir::Reduction::count) {
            plain_ += value;
        } else if (std::isnan(value) || (kind_ == ir::Reduction::min ? value < plain_ : value > plain_)) {
            plain_ = value;
        }
    }
}

void Total::add(const Total& other) {
    if (kind_ == ir::Reduction::sum) return sum_.add(other.sum_);
    add({&other.plain_, 1});
}

double Total::value() const {
    // Adding 0 turns -0 into 0; which of them came first is not part of the state.
    return (kind_ == ir::Reduction::sum ? sum_.value() : plain_) + 0.0;
}

std::vector<ir::Reduction> reductions_of(const ir::Inst& ask) {
    std::vector<ir::Reduction> kinds(ask.results.size(), ir::Reduction::count);
    ir::walk_all(ask.body, [&](const ir::Inst& inst) {
        if (inst.op == ir::Op::contribute) kinds[inst.total.index()] = inst.reduction;
    });
    return kinds;
}

}  // namespace shoal::world
