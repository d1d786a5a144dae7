// Run errors: the checks that a model's code makes as it runs.
#pragma once

#include "check/foundations/part.hpp"

namespace shoal::check {

class Faults : Part {
public:
    explicit Faults(const Foundations& foundations) : Part(foundations) {}

    // Stops the run unless the condition holds. `{}` in the message stands for `value`.
    void require(Reg condition, const std::string& message, Reg value = {}, const std::string& hint = "");

    // For a message with two.
    void require(Reg condition, const std::string& message, Reg first, Reg second, const std::string& hint);
};

}  // namespace shoal::check
