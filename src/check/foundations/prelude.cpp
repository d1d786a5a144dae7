#include "check/foundations/prelude.hpp"

#include <algorithm>
#include <span>

#include "base/embedded.hpp"
#include "syntax/parse.hpp"

namespace shoal {
std::span<const EmbeddedFile> prelude_files();
}

namespace shoal::check {
namespace {

Overloads overloads_in(const std::vector<syntax::Routine>& routines, std::string_view name) {
    Overloads found;
    for (const syntax::Routine& routine : routines) {
        if (routine.name.text == name) found.push_back(&routine);
    }
    return found;
}

}  // namespace

const syntax::Model& prelude() {
    static const syntax::Model parsed =
        syntax::parse({"prelude", std::string(prelude_files().front().content)});
    return parsed;
}

Overloads prelude_defs(std::string_view name) {
    return overloads_in(prelude().defs, name);
}

Overloads prelude_actions(std::string_view name) {
    return overloads_in(prelude().actions, name);
}

bool is_from_prelude(const syntax::Routine& routine) {
    const auto is_it = [&](const syntax::Routine& each) { return &each == &routine; };
    return std::ranges::any_of(prelude().defs, is_it) || std::ranges::any_of(prelude().actions, is_it);
}

}  // namespace shoal::check
