// Warnings and hints: what is said about lines that mislead, and that nothing is said about those that do
// not.
#include <fmt/format.h>

#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

std::vector<std::string> warnings_of(const std::string& source) {
    const Model model = Model::from_source(source, "m.pet", {.reference = true});
    std::vector<std::string> texts;
    for (const Diagnostic& warning : model.warnings()) texts.push_back(warning.text());
    return texts;
}

std::vector<std::string> warnings_of_bird_who_tests(const std::string& condition) {
    return warnings_of(fmt::format(R"(params:
  risk: number = 0.5
patches:
  grass: boolean
pets:
  birds:
    ill: boolean
    old: boolean
    age: number
    state: calm | scared
  cats:
    fed: boolean
defs:
  frail: boolean:
    age > 9
  unlucky: boolean:
    random-float(1) < risk
step:
  birds:
    let seen = old
    where {}:
      ill := true
)",
                                   condition));
}

TEST(Warnings, NameThePlaceTheCauseAndBothCures) {
    EXPECT_THAT(warnings_of_bird_who_tests("any birds where ill and old"),
                ElementsAre("m.pet:21:35: warning: this `old` is the asker's, and not the candidate's, since "
                            "the query ends before `and`\n"
                            "   21 |     where any birds where ill and old:\n"
                            "      |                                   ^^^\n"
                            "      = to test the candidate, write `where (… and …)`; to test the asker, put "
                            "the whole query in brackets"));
}

TEST(Warnings, CatchEveryShapeOfATestThatFallsOutsideItsQuery) {
    for (const char* condition :
         {"any birds where ill or old", "not any birds in-radius 2 where not ill and not old",
          "any birds where (age > 1) and (age < 5)", "seen and any birds where ill and unlucky and old",
          "any birds where ill and scared", "any birds where ill and frail", "one-of birds where ill and old",
          "any 3 nearest birds where ill and abs(x) > 1"}) {
        EXPECT_THAT(warnings_of_bird_who_tests(condition), ElementsAre(HasSubstr("is the asker's")))
            << condition;
    }
}

TEST(Warnings, LeaveAloneAQueryWhoseMeaningIsPlain) {
    for (const char* condition :
         {"any birds where (ill and old)", "(any birds where ill) and old", "any (birds where ill) and old",
          "old and any birds where ill", "any birds where ill and self.old", "any birds where ill and seen",
          "any cats where fed and old", "any birds where ill and unlucky", "any birds here and old",
          "any birds where ill and any birds where old", "count birds where ill > 0 and old"}) {
        EXPECT_THAT(warnings_of_bird_who_tests(condition), IsEmpty()) << condition;
    }
}

TEST(Warnings, SayThatNearestOverPatchesDrifts) {
    for (const char* condition : {"nearest patches where grass", "any 3 nearest patches in-radius 4",
                                  "nearest neighbors8", "length(forage(patches where grass)) > 0"}) {
        EXPECT_THAT(warnings_of_bird_who_tests(condition), ElementsAre(HasSubstr("m.pet:21:"))) << condition;
    }
    EXPECT_THAT(warnings_of_bird_who_tests("nearest birds"), IsEmpty());
    EXPECT_THAT(warnings_of_bird_who_tests("min-one-of patches in-radius 3 report (distance)"), IsEmpty());
}

TEST(Warnings, SayWhatHidesAParam) {
    const std::string head = "params:\n  speed: number = 2\nmemory:\n  total: number\npets:\n  birds:\n";
    EXPECT_THAT(warnings_of(head + "    speed: number = 1\n"),
                ElementsAre(HasSubstr("m.pet:7:5: warning: this field hides the param `speed` of line 2")));
    EXPECT_THAT(warnings_of(head + "    total: number\n"), ElementsAre(HasSubstr("the memory variable")));
    EXPECT_THAT(warnings_of(head + "patches:\n  speed: number\n"), ElementsAre(HasSubstr("patches never")));
    EXPECT_THAT(warnings_of(head + "step:\n  let speed = 1\n  total += speed\n"),
                ElementsAre(HasSubstr("nothing reads the param `speed`")));

    EXPECT_THAT(warnings_of(head + "    speed: number = speed\n"), IsEmpty());
    EXPECT_THAT(warnings_of(head + "step:\n  let speed = 2 * speed\n  total += speed\n"), IsEmpty());
    EXPECT_THAT(warnings_of(head + "    age: number\nmonitors:\n  age: number = mean birds report (age)\n"),
                IsEmpty());
}

TEST(Warnings, NoShippedModelHasOne) {
    for (const ShippedModel& model : shipped_models())
        EXPECT_THAT(warnings_of(model.source), IsEmpty()) << model.name;
}

std::string said_of_name(const std::string& name) {
    return refusal("pets:\n  birds:\n    energy: number\nstep:\n  birds:\n    energy := " + name + "(1)\n");
}

TEST(Hints, SayThatACommandHasNoValue) {
    for (const char* name : {"diffuse4", "kill", "append", "forward"})
        EXPECT_THAT(said_of_name(name), HasSubstr("does something, and has no value")) << name;
}

TEST(Hints, NeverOfferADifferentFunction) {
    for (const char* name : {"acosh",
                             "asinh",
                             "atanh",
                             "cosh",
                             "sinh",
                             "log1p",
                             "log2",
                             "exp2",
                             "fmod",
                             "mode",
                             "sort",
                             "pop",
                             "rand",
                             "lists",
                             "friend-neighbors",
                             "in-friend-neighbors",
                             "neighbors6",
                             "get-random-position",
                             "random-beta",
                             "diffuse6",
                             "around-x",
                             "kilo"}) {
        EXPECT_THAT(said_of_name(name), testing::AllOf(HasSubstr("unknown name"), Not(HasSubstr("did you"))));
    }
}

TEST(Hints, StillCatchSlipsOfTheFingers) {
    const std::map<std::string, std::string> slips = {{"sqtr", "sqrt"},
                                                      {"flor", "floor"},
                                                      {"lenght", "length"},
                                                      {"Cos", "cos"},
                                                      {"abss", "abs"},
                                                      {"enrgy", "energy"},
                                                      {"randomFloat", "random-float"},
                                                      {"neighbours", "neighbors"},
                                                      {"polarisation", "polarization"}};
    for (const auto& [typed, meant] : slips)
        EXPECT_THAT(said_of_name(typed), HasSubstr("did you mean `" + meant + "`?"));
}

TEST(Warnings, SayThatAZonesBuiltInFieldHidesAParam) {
    const std::string head = "params:\n  size: number = 30\nzones:\n  zone plots size 5:\nmonitors:\n";
    EXPECT_THAT(
        warnings_of(head + "  side: number = mean plots report (size)\n"),
        ElementsAre(HasSubstr("this is the built-in field of `plots`, and not the `size` of line 2")));
    EXPECT_THAT(warnings_of(head + "  side: number = size + mean plots report (self.size)\n"), IsEmpty());
}

}  // namespace
}  // namespace shoal::test
