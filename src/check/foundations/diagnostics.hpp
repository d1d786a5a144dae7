// Compile errors. One is thrown where it is found, and recorded where checking can go on.
#pragma once

#include "check/foundations/scope.hpp"

namespace shoal::check {

class Diagnostics {
public:
    explicit Diagnostics(const Scope& scope) : scope_(scope) {}

    [[noreturn]] void refuse(Location where, std::string message, std::string hint = "") const;

    // Gives up in silence, because the cause is already reported.
    [[noreturn]] static void abandon() { throw Problem{}; }

    // How a message should name a construct. In the prelude, that is the built-in which the model called.
    [[nodiscard]] std::string subject(std::string_view what) const;

    // Runs a check, and records its problem if it has one.
    void attempt(const Action& check);

    // Returns the problems that a check records, and forgets them.
    std::vector<Problem> collect(const Action& check);

    void record(Problem problem) { problems_.push_back(std::move(problem)); }
    [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

private:
    const Scope& scope_;

    std::vector<Problem> problems_;
};

}  // namespace shoal::check
