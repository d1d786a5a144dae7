// Run errors: the checks that a model's code makes as it runs.
#pragma once

#include "check/builder.hpp"
#include "check/scope.hpp"

namespace shoal::check {

class Faults {
public:
    Faults(ir::Program& program, const Scope& scope, Builder& builder)
        : program_(program), scope_(scope), b_(builder) {}

    // Stops the run unless the condition holds. `{}` in the message stands for `value`.
    void require(Reg condition, const std::string& message, Reg value = {}, const std::string& hint = "");

private:
    ir::Program& program_;
    const Scope& scope_;
    Builder& b_;
};

}  // namespace shoal::check
