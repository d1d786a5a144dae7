// `show` prints the same lines however a model is run, and changes nothing.
#include <fmt/format.h>

#include "base/threads.hpp"
#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Lines = std::vector<std::string>;

Lines shown_by(const std::string& source, const CompileOptions& options, int threads) {
    Lines lines;
    const auto show = [&](const std::string& line) { lines.push_back(line); };
    try {
        row_at(2, Model::from_source(source, "m.pet", options), {.threads = threads, .show = show});
    } catch (const RunError&) {
        lines.emplace_back("stopped");
    }
    return lines;
}

Lines shown_by(const std::string& source) {
    const TaskSizeLimit limit(7);
    const Lines lines = shown_by(source, {.reference = true}, 1);
    EXPECT_EQ(shown_by(source, {.lanes = 1}, 1), lines);
    EXPECT_EQ(shown_by(source, {.lanes = 8}, 3), lines);
    return lines;
}

// The search sorts the ants by cell, so their rows are not in order of id.
std::string ants_that(const std::string& step, int count, const std::string& lines) {
    return fmt::format(
        "pets:\n  ants:\n    load: number\nsetup:\n  create ants {}:\n    set-random-position\n"
        "{}:\n  ants:\n    load := count ants in-radius 2\n{}",
        count, step, lines);
}

TEST(Show, WritesEveryKindOfValue) {
    EXPECT_THAT(shown_by(R"(pets:
  ants:
    mood: calm | cross
    grid: number[2, 2] = [[1, 2], [3, 4]]
setup:
  create ants 1:
    show("mood is", mood, 0.5, true, vec(1, -2), 0 / 0)
    show(self, patch-at(1, 2), nobody, [1, 2], grid, ants)
)"),
                ElementsAre("line 7, tick 0, pet 0 of ants: mood is calm, 0.5, true, vec(1, -2), missing",
                            "line 8, tick 0, pet 0 of ants: pet 0 of ants, patch (1, 2), nobody, [1, 2], "
                            "[[1, 2], [3, 4]], {pet 0 of ants}"));
}

TEST(Show, ComesInOrderOfIdInASimultaneousBlock) {
    const Lines lines = shown_by(ants_that("step together", 300, "    show(id)\n    show(-id)\n"));
    ASSERT_EQ(lines.size(), 1200U);
    EXPECT_EQ(lines[200], "line 10, tick 0, pet 100 of ants: 100");
    EXPECT_EQ(lines[1199], "line 11, tick 1, pet 299 of ants: -299");
}

TEST(Show, StopsWithANoteAfterAThousandLinesInATick) {
    for (const char* step : {"step", "step together", "step staged"}) {
        const Lines lines = shown_by(ants_that(step, 5000, "    show(id)\n"));
        ASSERT_EQ(lines.size(), 2002U) << step;
        EXPECT_THAT(lines[1000], HasSubstr("1,000 lines"));
    }
}

TEST(Show, EndsWithTheAgentThatFails) {
    const Lines lines =
        shown_by(ants_that("step together", 300, "    show(id)\n    load := 0 / (id - 40)\n"));
    ASSERT_EQ(lines.size(), 42U);
    EXPECT_EQ(lines[40], "line 10, tick 0, pet 40 of ants: 40");
}

TEST(Show, ChangesNoResult) {
    const auto digest_with = [](const std::string& show) {
        const std::string source = ants_that(
            "step", 50, show + "    forward(noise)\ndefs:\n  noise: number:\n" + show + "    random(9)\n");
        return digest_at(3, Model::from_source(source), {.show = [](const std::string&) {}});
    };
    EXPECT_EQ(digest_with("    show(random(5), one-of ants, count ants in-radius 9)\n"), digest_with(""));
}

}  // namespace
}  // namespace shoal::test
