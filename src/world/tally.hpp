// Totals over a whole set that do not depend on the order of its members.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "ir/code.hpp"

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
    void carry();

    std::array<std::int64_t, 68> limbs_{};  // limb n counts units of 2^(32n - 1074)
    double beyond_ = 0;                     // infinities and NaN
    std::size_t since_carry_ = 0;
};

class Total {
public:
    explicit Total(ir::Tally kind) : kind_(kind), plain_(neutral(kind)) {}

    // What an agent that gives nothing may give instead.
    static double neutral(ir::Tally kind);

    void add(std::span<const double> values);
    void add(const Total& other);
    [[nodiscard]] double value() const;

private:
    ir::Tally kind_;
    double plain_;
    ExactSum sum_;
};

// The kind of each of a survey's results.
std::vector<ir::Tally> tallies_of(const ir::Inst& ask);

}  // namespace shoal::world
