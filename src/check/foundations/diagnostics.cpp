#include "check/foundations/diagnostics.hpp"

namespace shoal::check {

void Diagnostics::refuse(Location where, std::string message, std::string hint) const {
    throw Problem{scope_->place_in_model(where), std::move(message), std::move(hint)};
}

std::string Diagnostics::subject(std::string_view what) const {
    return scope_->in_prelude() ? "`" + scope_->builtin + "`" : std::string(what);
}

void Diagnostics::attempt(const Action& check) {
    try {
        check();
    } catch (const Problem& problem) {
        // A built-in fails as a whole, so that one call gives one error.
        if (scope_->in_prelude()) throw;
        if (!problem.message.empty()) record(problem);
    }
}

std::vector<Problem> Diagnostics::collect(const Action& check) {
    const Restore others(problems_, {});
    check();
    return problems_;
}

}  // namespace shoal::check
