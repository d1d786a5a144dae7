#include "space/exact_signs.hpp"

#include <bit>
#include <boost/multiprecision/cpp_int.hpp>

namespace shoal::space {
namespace {

// Enough for coordinates of `narrow_bits`, such as those of a lattice, where ties are the rule.
__extension__ using NarrowInteger = __int128;
constexpr int narrow_bits = 27;

// Of any size. Up to 512 bits, it takes nothing from the heap.
using WideInteger =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<512>, boost::multiprecision::et_off>;

// A double as odd * 2^exponent, or with `odd` 0.
struct Dyadic {
    std::int64_t odd = 0;
    int exponent = 0;
    int bits = 0;

    explicit Dyadic(double value) {
        if (value == 0) return;
        constexpr int fraction_bits = 52;
        constexpr std::uint64_t implied_bit = std::uint64_t{1} << fraction_bits;
        const auto pattern = std::bit_cast<std::uint64_t>(std::abs(value));
        const auto biased = static_cast<int>(pattern >> fraction_bits);
        const std::uint64_t whole = biased == 0 ? pattern : pattern % implied_bit + implied_bit;
        const int zeros = std::countr_zero(whole);
        odd = static_cast<std::int64_t>(whole >> zeros);
        bits = static_cast<int>(std::bit_width(whole)) - zeros;
        exponent = std::max(biased, 1) - 1023 - fraction_bits + zeros;
        if (value < 0) odd = -odd;
    }
};

// The greatest power of two of which some doubles are all whole multiples. No sign depends on the unit.
class CommonUnit {
public:
    void include(double value) {
        const Dyadic parts(value);
        if (parts.odd == 0) return;
        lowest_ = std::min(lowest_, parts.exponent);
        highest_ = std::max(highest_, parts.exponent + parts.bits);
    }

    [[nodiscard]] bool is_narrow() const { return highest_ - lowest_ <= narrow_bits; }

    template <class Integer>
    [[nodiscard]] Integer count(double value) const {
        const Dyadic parts(value);
        if (parts.odd == 0) return 0;
        const Integer size = Integer(std::abs(parts.odd)) << (parts.exponent - lowest_);
        return parts.odd < 0 ? -size : size;
    }

private:
    static constexpr int beyond_any_exponent = 2000;
    int lowest_ = beyond_any_exponent;
    int highest_ = -beyond_any_exponent;
};

template <class Integer>
class WholeBorder {
public:
    WholeBorder(const Plane& plane, const CommonUnit& unit, const Site& centre, const Border& border)
        : wall_(border.wall), is_wall_(border.is_wall()) {
        const auto count = [&](double value) { return unit.count<Integer>(value); };
        for (int a = 0; a < 2; ++a) {
            offset_[a] = count(border.site.position[a]) - count(centre.position[a]);
            const int laps = border.site.laps[a] - centre.laps[a];
            if (laps != 0) offset_[a] += laps * (count(plane.axis(a).hi) - count(plane.axis(a).lo));
        }
    }

    [[nodiscard]] Integer cross(const WholeBorder& other) const {
        return normal(0) * other.normal(1) - normal(1) * other.normal(0);
    }

    [[nodiscard]] Integer lift() const {
        const Integer along_normal = normal(0) * offset_[0] + normal(1) * offset_[1];
        return is_wall_ ? 2 * along_normal : along_normal;
    }

private:
    [[nodiscard]] Integer normal(int a) const { return is_wall_ ? Integer(int{wall_[a]}) : offset_[a]; }

    std::array<Integer, 2> offset_;
    Steps wall_;
    bool is_wall_;
};

// The sign of formula(borders...), in the narrowest integers that hold it.
template <class Formula, class... Borders>
int sign_in_integers(const Formula& formula, const Plane& plane, const Site& centre,
                     const Borders&... borders) {
    CommonUnit unit;
    for (int a = 0; a < 2; ++a) {
        unit.include(centre.position[a]);
        (unit.include(borders.site.position[a]), ...);
        if (((borders.site.laps[a] != centre.laps[a]) || ...)) {
            unit.include(plane.axis(a).lo);
            unit.include(plane.axis(a).hi);
        }
    }
    const auto sign = [](const auto& value) { return (value > 0) - (value < 0); };
    if (unit.is_narrow()) return sign(formula(WholeBorder<NarrowInteger>(plane, unit, centre, borders)...));
    return sign(formula(WholeBorder<WideInteger>(plane, unit, centre, borders)...));
}

}  // namespace

int exact_cross_sign(const Plane& plane, const Site& centre, const Border& first, const Border& second) {
    // Rows and columns are the commonest lines, and need no arithmetic.
    for (int a = 0; a < 2; ++a) {
        const auto has_no_component = [&](const Border& border) {
            return border.is_wall() ? border.wall[a] == 0 : plane.offset(centre, border.site)[a] == 0;
        };
        if (has_no_component(first) && has_no_component(second)) return 0;
    }
    const auto cross = [](const auto& a, const auto& b) { return a.cross(b); };
    return sign_in_integers(cross, plane, centre, first, second);
}

int exact_lifted_sign(const Plane& plane, const Site& centre, const Border& first, const Border& second,
                      const Border& third) {
    const auto determinant = [](const auto& a, const auto& b, const auto& c) {
        return a.lift() * b.cross(c) + b.lift() * c.cross(a) + c.lift() * a.cross(b);
    };
    return sign_in_integers(determinant, plane, centre, first, second, third);
}

}  // namespace shoal::space
