#include "world/wheel.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace shoal::world {
namespace {

bool is_valid(double weight) {
    return weight >= 0 && std::isfinite(weight);
}

constexpr int exponent_bias = 1023;
constexpr int class_offset =
    9;  // puts 1 in the middle of its class, so that usual weights seldom change class

}  // namespace

int Wheel::class_of(double weight) {
    const auto exponent = static_cast<int>(std::bit_cast<std::uint64_t>(weight) >> 52);
    return (exponent + class_offset) / class_bits;
}

void Wheel::count(double weight, std::int64_t change) {
    if (!is_valid(weight)) {
        invalid_ += change;
    } else if (weight > 0) {
        in_class_[class_of(weight)] += change;
    }
}

int Wheel::top_class() const {
    int top = classes - 1;
    while (top > 0 && in_class_[top] == 0) --top;
    return top;
}

std::uint64_t Wheel::units_of(double weight) const {
    return is_valid(weight) ? static_cast<std::int64_t>(weight * half_scale_ * half_scale_) : 0;
}

// No weight has 2^62 units, and the greatest has at least 2^46 unless it is subnormal.
void Wheel::add_up() {
    top_ = top_class();
    const int exponent_above = (top_ + 1) * class_bits - class_offset - exponent_bias;
    half_scale_ = std::ldexp(1, (62 - exponent_above) / 2);
    sums_.assign(std::bit_ceil(weights_.size()), 0);
    total_ = 0;
    for (std::size_t place = 0; place < sums_.size(); ++place) {
        const std::uint64_t units = place < weights_.size() ? units_of(weights_[place]) : 0;
        total_ += units;
        sums_[place] += units;
        if (const std::size_t parent = place | (place + 1); parent < sums_.size())
            sums_[parent] += sums_[place];
    }
}

void Wheel::fill(std::span<const abi::ListEntry> entries) {
    members_.clear();
    weights_.clear();
    in_class_ = {};
    invalid_ = 0;
    is_by_slot_ = false;
    for (const abi::ListEntry& entry : entries) {
        members_.push_back({entry.slot, entry.table});
        weights_.push_back(entry.rank);
        count(entry.rank, 1);
    }
    add_up();
}

// It leaves room for births.
void Wheel::give_each_slot_its_place(std::int32_t table, std::size_t slots) {
    if (!members_.empty()) slots = std::max<std::size_t>(slots, members_.back().slot + 1);
    std::vector<double> by_slot(slots + slots / 2);
    for (std::size_t place = 0; place < members_.size(); ++place)
        by_slot[members_[place].slot] = weights_[place];
    weights_ = std::move(by_slot);
    members_.resize(weights_.size());
    for (std::int32_t slot = 0; Member & member : members_) member = {slot++, table};
    is_by_slot_ = true;
    add_up();
}

void Wheel::reweigh(Member member, double weight) {
    const auto slot = static_cast<std::size_t>(member.slot);
    if (!is_by_slot_ || slot >= weights_.size()) give_each_slot_its_place(member.table, slot + 1);
    const double old = std::exchange(weights_[slot], weight);
    if (old == weight) return;
    count(old, -1);
    count(weight, 1);
    const bool is_above = is_valid(weight) && weight > 0 && class_of(weight) > top_;
    if (is_above || (in_class_[top_] == 0 && top_class() != top_)) return add_up();
    const Sum change = Sum{units_of(weight)} - units_of(old);  // it wraps if it is negative
    total_ += change;
    for (std::size_t place = slot; place < sums_.size(); place |= place + 1) sums_[place] += change;
}

std::optional<Wheel::Member> Wheel::spin(std::uint64_t key) const {
    if (invalid_ > 0 || total_ == 0) return std::nullopt;
    Sum left = (total_ >> 64) * key + ((Sum{static_cast<std::uint64_t>(total_)} * key) >> 64);
    std::size_t passed = 0;
    for (std::size_t step = sums_.size() / 2; step > 0; step /= 2) {
        // With masks, since a jump here would be guessed wrong half of the time.
        const Sum ahead = sums_[passed + step - 1];
        const auto passes =
            static_cast<std::uint64_t>(static_cast<std::int64_t>((ahead - left - 1) >> 64) >> 63);
        left -= ahead & (Sum{passes} << 64 | passes);
        passed += step & passes;
    }
    return members_[passed];
}

}  // namespace shoal::world
