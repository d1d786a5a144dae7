// Runs passes.cases. With SHOAL_UPDATE_CASES set, it rewrites that file's IR, which must then be read with
// care.
#include <fmt/format.h>

#include <fstream>

#include "ir/print.hpp"
#include "support/plans.hpp"

namespace shoal::test {
namespace {

constexpr const char* cases_path = "tests/plan/passes.cases";

struct PassCase {
    std::string heading;
    std::string source;
    std::string code;

    [[nodiscard]] std::string pass() const { return split(heading, " ").front(); }
};

struct PassCases {
    std::string declarations;  // which every case starts with
    std::vector<PassCase> cases;
};

PassCases read_pass_cases() {
    const std::vector<std::string> parts = split(project_file(cases_path), "\n=== ");
    PassCases read{parts.front()};
    for (const std::string& part : std::span(parts).subspan(1)) {
        const std::size_t heading_end = part.find('\n');
        const std::vector<std::string> halves = split(part.substr(heading_end + 1), "---\n");
        read.cases.push_back({part.substr(0, heading_end), halves.at(0), halves.at(1)});
    }
    return read;
}

struct PassEffect {
    std::string before;
    std::string after;
    bool is_recorded = false;
};

// The case's section around the first run of its pass.
PassEffect effect_of(const PassCase& given, const std::string& declarations) {
    const std::string source = declarations + given.source;
    const ir::Section shown = given.source.starts_with("setup") ? ir::Section::setup : ir::Section::step;
    const auto text_of = [&](const plan::Plan& plan) {
        const ir::Block& code = plan.program.sections[shown];
        return ir::to_text(plan.program, plan.program.regs, code, {.lines = false}) +
               plan::stages_to_text(plan, code);
    };
    PassEffect effect{.before = text_of({checked(source)})};
    const plan::Plan plan = planned(source, {.lanes = 8, .multiplies_by_masks = true},
                                    [&](std::string_view pass, ir::Section section, const plan::Plan& now) {
                                        if (section == shown && effect.after.empty())
                                            (pass == given.pass() ? effect.after : effect.before) =
                                                text_of(now);
                                    });
    effect.is_recorded = std::ranges::count(plan.choices, given.pass(), &plan::Choice::pass) > 0;
    return effect;
}

TEST(Passes, EachHasACase) {
    const PassCases read = read_pass_cases();
    for (const std::string_view pass : plan::pass_names())
        EXPECT_GT(std::ranges::count(read.cases, pass, &PassCase::pass), 0) << pass;
}

TEST(Passes, GiveTheCodeOfTheirCases) {
    const PassCases read = read_pass_cases();
    std::string updated = read.declarations;
    for (const PassCase& each : read.cases) {
        SCOPED_TRACE(each.heading);
        const PassEffect effect = effect_of(each, read.declarations);
        EXPECT_EQ(effect.after, each.code);
        EXPECT_NE(effect.after, effect.before) << "the case gives the pass nothing to do";
        EXPECT_EQ(effect.is_recorded, !each.pass().starts_with("eliminate"))
            << "only clean-ups go unrecorded";
        updated += fmt::format("\n=== {}\n{}---\n{}", each.heading, each.source, effect.after);
    }
    if (std::getenv("SHOAL_UPDATE_CASES") != nullptr)
        std::ofstream(std::string(SHOAL_SOURCE_DIR "/") + cases_path) << updated;
}

}  // namespace
}  // namespace shoal::test
