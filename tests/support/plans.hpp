// What tests of the compiler's inner steps share.
#pragma once

#include "check/check.hpp"
#include "plan/plan.hpp"
#include "support/models.hpp"
#include "syntax/parse.hpp"

namespace shoal::test {

inline ir::Program checked(const std::string& text) {
    const Source source{"m.pet", text};
    return check::check(syntax::parse(source), source, {});
}

inline plan::Plan planned(const std::string& text, const plan::Target& target,
                          const plan::PassObserver& observe = {}) {
    return plan::make_plan(checked(text), target, observe);
}

}  // namespace shoal::test
