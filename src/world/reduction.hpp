// Totals over a whole set that do not depend on the order of its members.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "ir/inst.hpp"

namespace shoal::world {

// A sum without rounding: a fixed-point number wide enough for every double.
class ExactSum {
public:
    void add(std::span<const double> values);
    void add(ExactSum other);

    // The nearest double.
    [[nodiscard]] double value() const;

private:
    static constexpr int limb_bits = 32;
    void add_each(std::span<const double> values);
    void carry();

    std::array<std::int64_t, 68> limbs_{};  // limb n counts units of 2^(32n - 1074)
    double beyond_ = 0;                     // infinities and NaN
    std::size_t since_carry_ = 0;
};

class Total {
public:
    explicit Total(ir::Reduction kind) : kind_(kind), plain_(ir::identity_of(kind)) {}

    [[nodiscard]] ir::Reduction kind() const { return kind_; }
    void add(std::span<const double> values);
    void add(const Total& other);
    [[nodiscard]] double value() const;

private:
    ir::Reduction kind_;
    double plain_;
    ExactSum sum_;
};

// The kind of each of an ask's totals.
std::vector<ir::Reduction> reductions_of(const ir::Inst& ask);

}  // namespace shoal::world
