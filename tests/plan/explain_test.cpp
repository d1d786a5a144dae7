// What the planner does for any model, as `shoal explain` tells it.
#include "support/plans.hpp"

namespace shoal::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string explained(const std::string& source) {
    return plan::explain(planned(source, {.lanes = 4}), {"m.pet", source});
}

std::string explained_step(const std::string& source) {
    const std::string blocks = split(explained(source), "\nthe compiler's choices").at(0);
    return split(split(blocks, "step\n").at(1), "monitors\n").at(0);
}

std::string step_of_ants(const std::string& lines) {
    return explained_step("patches:\n  food: number\npets:\n  ants:\n    load: number\nstep:\n  ants:\n" +
                          lines);
}

std::string replaced(const std::string& text, const std::string& old_part, const std::string& new_part) {
    const std::vector<std::string> parts = split(text, old_part);
    EXPECT_EQ(parts.size(), 2U) << old_part;
    return parts.front() + new_part + parts.back();
}

TEST(Explain, AllSumsOverOneSetAreOneSearchWithNoList) {
    EXPECT_EQ(explained_step(project_file("bench/models/flock.pet")),
              "  line 25: birds:\n    on threads and 4 vector lanes\n    searches for neighbours: 1\n");
}

std::string step_with_lists(const std::string& lines) {
    return explained_step(
        "pets:\n  ants:\n    load: number\n    ways: number[3]\n    notes: list of number\nstep:\n" + lines);
}

TEST(Explain, VariablesArraysAndOwnListsKeepABlockOnLanes) {
    EXPECT_THAT(
        step_with_lists("  ants:\n    var n = load\n    while n > 1: n := n / 2\n    ways[id % 3] += n\n"
                        "    append(notes, n)\n    where length(notes) > 5: remove-first(notes)\n"),
        HasSubstr("on threads and 4 vector lanes"));
}

TEST(Explain, AVariableFromOutsideABlockMayKeepItInTurns) {
    EXPECT_THAT(step_with_lists("  var n = 0\n  ants:\n    n += 1\n    load := n\n"),
                AllOf(Not(HasSubstr("on threads")), HasSubstr("`n`")));
    EXPECT_THAT(step_with_lists("  var n = 0\n  n += 1\n  ants:\n    load := n\n"), HasSubstr("on threads"));
}

TEST(Explain, AListThatIsOnlyCountedSummedOrPickedFromIsNeverStored) {
    const auto stores = [](const std::string& use) {
        const ir::Program program = checked(
            "pets:\n  ants:\n    load: number\nstep:\n  ants:\n"
            "    let near = list ants in-radius 2 report (load)\n    load := " +
            use + "\n");
        return ir::contains_op(program.sections[ir::Section::step], ir::Op::append_item);
    };
    EXPECT_FALSE(stores("length(near) + sum near + one-of near"));
    EXPECT_TRUE(stores("near[0]"));
}

TEST(Explain, ListsEachPassesChoicesWithTheirLines) {
    const std::string text = explained(project_file("bench/models/flock.pet"));
    EXPECT_THAT(text, HasSubstr("\n  fuse_loops\n    line 26: a query shares the pass of an earlier one"));
    EXPECT_THAT(text, HasSubstr("\n  skip_wrapping\n    lines 17, 26: askers far from a seam"));
    EXPECT_THAT(text, Not(HasSubstr("split_stencils")));
}

TEST(Explain, AFilterAndAFieldKeepTheFlockOnLanes) {
    std::string source = project_file("bench/models/flock.pet");
    source = replaced(source, "velocity: vector", "velocity: vector\n    kind: gull | tern");
    source = replaced(source, "near = birds in-radius vision",
                      "near = birds in-radius vision in-cone 270 where (kind = mine.kind)");
    EXPECT_THAT(explained_step(source),
                testing::EndsWith("on threads and 4 vector lanes\n    searches for neighbours: 1\n"));
}

TEST(Explain, ACandidatesSineAndCosineAreWorkedOutOnceForAllSearches) {
    const std::string text = step_of_ants(
        "    load := (sum ants in-radius 2 report (direction)).x + (sum ants in-radius 9 report "
        "(direction)).x\n");
    EXPECT_THAT(text, HasSubstr("values worked out once for each candidate: 1"));
    EXPECT_THAT(step_of_ants("    load := sum ants in-radius 2 report (sin(x - mine.x))\n"),
                Not(HasSubstr("each candidate")));
}

TEST(Explain, TheNearestIsSoughtAmongThoseThatPassTheFiltersThatAllAskersShare) {
    const auto is_marked = [](const std::string& set) {
        const std::string text = explained_step(
            "patches:\n  food: number\npets:\n  ants:\n    load: number\n    friend: ants\n"
            "step together:\n  ants:\n    load := count 2 nearest " +
            set + "\n");
        return text.find("once for each candidate: 1") != std::string::npos;
    };
    EXPECT_TRUE(is_marked("ants where (load > 1)"));
    EXPECT_TRUE(is_marked("ants in-cone 90 where (load > mine.load and load > 1)"));
    EXPECT_TRUE(is_marked("patches where (food > 0)"));
    EXPECT_FALSE(is_marked("ants where (load > mine.load or load > 1)"));
    EXPECT_FALSE(is_marked("ants where (load > 1) where (friend.load > 1)"));
}

TEST(Explain, SteeringVerbsFuseLikeAModelsOwnRules) {
    const std::string text = explained_step(R"(
pets:
  fish:
    velocity: vector
step together:
  fish:
    let near = fish in-radius 5
    velocity := school(near, 2, 1.5, 1, 1) + flee(near) * count near
)");
    EXPECT_THAT(text, testing::EndsWith("neighbours: 1\n    values worked out once for each candidate: 2\n"));
}

TEST(Explain, APlainStepRunsOnThreadsWhenTheResultCannotTell) {
    EXPECT_THAT(step_of_ants("    load := patch.food + random(3)\n    forward(1)\n"),
                HasSubstr("on threads"));
    EXPECT_THAT(step_of_ants("    load := count ants in-radius 2\n"), HasSubstr("on threads"));
}

TEST(Explain, NamesTheLineThatPreventsIt) {
    for (const char* line : {"patch.food := load", "load := sum ants in-radius 2 report (load)"}) {
        const std::string text = step_of_ants(std::string("    turn(1)\n    ") + line + "\n");
        EXPECT_THAT(text, HasSubstr("one agent at a time, because line 9"));
        EXPECT_THAT(text, HasSubstr(line));
        EXPECT_THAT(text, Not(HasSubstr("on threads")));
    }
}

TEST(Explain, SaysWhoseValueIsShared) {
    EXPECT_THAT(step_of_ants("    patch.food += 1\n"), HasSubstr("reads a patch's `food`"));
    EXPECT_THAT(step_of_ants("    total += 1\nmemory:\n  total: number\n"),
                HasSubstr("reads the memory `total`"));
}

TEST(Explain, QuotesALineOnceHoweverManyStagesItHas) {
    const std::string text = explained_step(
        "pets:\n  ants:\nstep:\n  9 random patches where (not any ants here):\n    sprout(ants)\n");
    EXPECT_EQ(split(text, "line 4:").size(), 2U) << text;
}

TEST(Explain, AStencilThatCountsInBytesGetsByteLanes) {
    EXPECT_THAT(explained_step(shipped_model("life").source), HasSubstr("32 vector lanes of one byte"));
}

TEST(Explain, AnAggregateThatIsTheSameForAllAskersIsWorkedOutOnce) {
    EXPECT_THAT(step_of_ants("    load := mean ants report (x)\n"),
                HasSubstr("worked out once for all askers: 1"));
}

TEST(Explain, NamesTheLineOfARuleThatIsOverAllPairs) {
    EXPECT_THAT(step_of_ants("    turn(1)\n    load := sum ants report (distance)\n"),
                HasSubstr("    over all pairs, because line 9 looks at all ants again for each asker\n"
                          "      line 9: load := sum ants report (distance)\n"));
    EXPECT_THAT(step_of_ants("    load := 1 + max ants report (load)\n"),
                HasSubstr("line 8 looks at all ants again after each change to `load`"));
}

TEST(Explain, DoesNotTakeASampleForAPassOverAllPairs) {
    EXPECT_THAT(step_of_ants("    load := mean 3 random ants report (load)\n"), Not(HasSubstr("all pairs")));
}

TEST(Explain, SaysWhenEachAskerPassesOverItsGroup) {
    const std::string start = "pets:\n  ants:\n    team: number\nstep:\n  ants:\n    heading := ";
    const auto passes = HasSubstr("line 6: each asker passes over its group");
    EXPECT_THAT(explained(start + "sum ants where (team = mine.team) report (distance)\n"), passes);
    EXPECT_THAT(explained(start + "median ants where (team = mine.team) report (x)\n"), Not(passes));
}

// Such a stage puts its pets in order of id, which a flock would then have to undo at every tick.
TEST(Plan, StartsNoStageForEventsUnlessThereAreSome) {
    for (const std::string events :
         {"(count ants - 9) random ants:\n    die", "repeat (count ants - 9):\n    kill(one-of ants)"}) {
        const ir::Program program = checked("pets:\n  ants:\nstep:\n  " + events + "\n");
        const ir::Block& step = program.sections[ir::Section::step];
        EXPECT_EQ(step.back().op, ir::Op::branch) << events;
        EXPECT_TRUE(ir::contains_op(step.back().body, ir::Op::serial)) << events;
    }
}

TEST(Explain, FindsNoOrdinaryRuleToBeOverAllPairs) {
    const std::vector<std::string> parts = split(project_file("bench/ordinary.rules"), "=== ");
    for (const std::string& rule : std::span(parts).subspan(1)) {
        EXPECT_THAT(explained(parts.front() + rule.substr(rule.find('\n'))), Not(HasSubstr("all pairs")))
            << rule;
    }
}

}  // namespace
}  // namespace shoal::test
