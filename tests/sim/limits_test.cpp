// Each limit of the language is a clear refusal.
#include <fmt/format.h>

#include <thread>

#include "support/models.hpp"

namespace shoal::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string monitor_of(const std::string& expression) {
    return "monitors:\n  m: number = " + expression + "\n";
}

TEST(Limits, SourceSize) {
    EXPECT_THAT(refusal(repeated("# a comment of some length\n", 40'000)), HasSubstr("1 MiB"));
}

TEST(Limits, Nesting) {
    EXPECT_EQ(refusal(monitor_of(repeated("(", 99) + "1" + repeated(")", 99))), "");
    EXPECT_THAT(refusal(monitor_of(repeated("(", 100'000) + "1" + repeated(")", 100'000))), HasSubstr("100"));
    std::string blocks = "memory:\n  m: number\nstep:\n";
    for (std::size_t depth = 1; depth < 120; ++depth) blocks += repeated(" ", depth) + "where true:\n";
    EXPECT_THAT(refusal(blocks + repeated(" ", 120) + "m := 1\n"), HasSubstr("100"));
}

TEST(Limits, ExpressionDepth) {
    EXPECT_EQ(row_at(0, Model::from_source(monitor_of("tick" + repeated(" + 1", 900))))["m"], 900);
    for (const std::string& deep : {"1" + repeated(" + 1", 100'000), repeated("- ", 100'000) + "1"}) {
        EXPECT_THAT(refusal(monitor_of(deep)).substr(0, 200), HasSubstr("1,000"));
    }
}

TEST(Limits, DefsThatDoubleAtEachLevel) {
    std::string source = "defs:\n  d0(v: number): number:\n    v * random-float(1)\n";
    for (int level = 1; level <= 60; ++level) {
        source += fmt::format("  d{0}(v: number): number:\n    d{1}(v) + d{1}(v + 1)\n", level, level - 1);
    }
    EXPECT_THAT(refusal(source + monitor_of("d60(1)")), HasSubstr("200,000"));
}

TEST(Limits, AnEndlessWhile) {
    const Model model = Model::from_source("memory:\n  m: number\nsetup:\n  while m >= 0:\n    m += 1\n");
    EXPECT_THAT([&] { Simulation{model}; }, ThrowsMessage<RunError>(HasSubstr("100 million")));
}

TEST(Limits, APopulationThatDoublesEachTick) {
    for (const char* step : {"step", "step together"}) {
        const Model model = Model::from_source(
            fmt::format("pets:\n  mice:\nsetup:\n  create mice 1\n{}:\n  mice:\n    hatch(mice)\n", step));
        Simulation simulation(model, {.max_memory = 20 << 20});
        EXPECT_THAT([&] { run_to(simulation, 64); }, ThrowsMessage<RunError>(HasSubstr("--max-memory")));
    }
}

TEST(Limits, AWorldTooLargeIsRefusedBeforeItIsMade) {
    const Model model = Model::from_source("world:\n  x: 0..1e9\n  y: 0..1e9\n");
    EXPECT_THAT([&] { Simulation{model}; }, ThrowsMessage<RunError>(HasSubstr("of memory")));
}

TEST(Limits, AnyLoopCanBeInterrupted) {
    for (const char* step : {"step", "step together"}) {
        const std::string source = fmt::format(
            "pets:\n  mice:\nsetup:\n  create mice 9\n{}:\n  mice:\n    repeat 1e15:\n      turn(1)\n", step);
        for (const bool reference : {false, true}) {
            std::atomic<bool> interrupt = false;
            Simulation simulation(Model::from_source(source, "m", {.reference = reference}),
                                  {.interrupt = &interrupt});
            const std::jthread stopper([&] {
                std::this_thread::sleep_for(std::chrono::milliseconds(30));
                interrupt = true;
            });
            EXPECT_THROW(simulation.step(), Interrupted);
        }
    }
}

}  // namespace
}  // namespace shoal::test
