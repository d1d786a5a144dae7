// Any text through the parser, the checker, the planner and lowering.
#include "base/text.hpp"
#include "check/check.hpp"
#include "fuzz.hpp"
#include "lower/lower.hpp"
#include "syntax/parse.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    return test::try_input(data, size, [](std::string_view bytes) {
        const Source source{"fuzz.pet", decode_text(bytes, "fuzz.pet")};
        const plan::Plan plan =
            plan::make_plan(check::check(syntax::parse(source), source, {}), {.lanes = 4});
        plan::explain(plan, source);
        for (const ir::Section section : ir::all_sections) lower::lower(plan, section);
    });
}
