// A roulette wheel: it draws agents in proportion to their weights, and follows changes to those in O(log n).
//
// The weights are rounded to whole units and added exactly. So a spin depends only on the present weights and
// their order, and not on whether the wheel was just filled or has been kept up to date.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "abi/abi.hpp"

namespace shoal::world {

class Wheel {
public:
    struct Member {
        std::int32_t slot;
        std::int32_t table;
    };

    // The entries' ranks are their weights.
    void fill(std::span<const abi::ListEntry> entries);

    // Only for a wheel that was filled from one table, in order of slot.
    void reweigh(Member member, double weight);

    // Whether every weight is 0.
    [[nodiscard]] bool is_empty() const { return invalid_ == 0 && total_ == 0; }

    // It gives nothing if the wheel is empty, or if some weight is negative, infinite or missing.
    [[nodiscard]] std::optional<Member> spin(std::uint64_t key) const;

private:
    __extension__ using Sum = unsigned __int128;

    // The weights of a class are within a factor of 2^16. The greatest class that has any sets the unit.
    static constexpr int class_bits = 16;
    static constexpr int classes = 2048 / class_bits + 1;

    static int class_of(double weight);
    void count(double weight, std::int64_t change);
    [[nodiscard]] int top_class() const;
    [[nodiscard]] std::uint64_t units_of(double weight) const;
    void add_up();
    void give_each_slot_its_place(std::int32_t table, std::size_t slots);

    std::vector<Member> members_;
    std::vector<double> weights_;
    std::vector<Sum> sums_;  // a Fenwick tree
    Sum total_ = 0;
    bool is_by_slot_ = false;
    std::array<std::int64_t, classes> in_class_{};
    std::int64_t invalid_ = 0;
    int top_ = 0;
    double half_scale_ = 1;  // the root of the units in a weight of 1, which a double may not hold
};

}  // namespace shoal::world
