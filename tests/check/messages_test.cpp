// Messages are a feature, so they are held to their exact text.
#include "support/models.hpp"

namespace shoal::test {
namespace {

std::string message_for(const std::string& source, bool reference) {
    try {
        Simulation simulation(Model::from_source(source, "m.pet", {.reference = reference}));
        while (simulation.tick() < 5 && simulation.step()) simulation.monitors();
        return "no error";
    } catch (const Error& error) {
        return error.what();
    }
}

TEST(Messages, ReadAsWritten) {
    const std::vector<std::string> cases = split(project_file("tests/check/messages.cases"), "\n=== ");
    ASSERT_GT(cases.size(), 20U);
    for (const std::string& text : std::span(cases).subspan(1)) {
        const std::size_t name_end = text.find('\n');
        SCOPED_TRACE(text.substr(0, name_end));
        const std::vector<std::string> parts = split(text.substr(name_end + 1), "---\n");
        for (const bool reference : {false, true}) {
            EXPECT_EQ(message_for(parts.at(0), reference) + "\n", parts.at(1));
        }
    }
}

TEST(Messages, AreAlsoData) {
    try {
        Model::from_source("monitors:\n  größe: number = 1 + tikc\n", "m.pet");
        FAIL() << "it compiled";
    } catch (const CompileError& error) {
        ASSERT_EQ(error.diagnostics().size(), 1U);
        const Diagnostic& only = error.diagnostics().front();
        EXPECT_EQ(std::tuple(only.file, only.line, only.column, only.length), std::tuple("m.pet", 2, 23, 4));
        EXPECT_EQ(only.hint, "did you mean `tick`?");
    }
}

}  // namespace
}  // namespace shoal::test
