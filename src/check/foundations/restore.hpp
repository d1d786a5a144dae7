// The guard behind every change that lasts for one piece of a model.
#pragma once

#include <utility>

namespace shoal::check {

// Gives a variable back its value when the guard ends, however it ends.
template <class T>
class [[nodiscard]] Restore {
public:
    explicit Restore(T& variable) : variable_(variable), saved_(variable) {}
    Restore(T& variable, T value) : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
    ~Restore() { variable_ = std::move(saved_); }
    Restore(const Restore&) = delete;
    Restore& operator=(const Restore&) = delete;

private:
    T& variable_;
    T saved_;
};

}  // namespace shoal::check
