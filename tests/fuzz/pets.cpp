// Any text through the parser, the checker and the planner.
#include "base/text.hpp"
#include "check/check.hpp"
#include "fuzz.hpp"
#include "plan/plan.hpp"
#include "syntax/parse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    return test::try_input(data, size, [](std::string_view bytes) {
        const Source source{"fuzz.pet", decode_text(bytes, "fuzz.pet")};
        const auto plan = plan::make_plan(check::check(syntax::parse(source), source, std::nullopt));
        plan::explain(*plan, source, 4);
    });
}
