// The manual is held to the product.
#include <filesystem>
#include <regex>

#include "lower/lower.hpp"
#include "support/plans.hpp"

namespace shoal::test {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> pages() {
    std::vector<fs::path> paths = {"README.md", "CONTRIBUTING.md"};
    for (const auto& entry : fs::directory_iterator(SHOAL_SOURCE_DIR "/docs")) {
        if (entry.path().extension() == ".md") paths.push_back("docs" / entry.path().filename());
    }
    return paths;
}

std::vector<std::string> examples_in(const fs::path& page) {
    std::vector<std::string> examples = split(project_file(page), "```pets\n");
    examples.erase(examples.begin());
    for (std::string& example : examples) example.resize(example.find("```"));
    return examples;
}

// All but the fenced blocks of code.
std::string prose_of(const fs::path& page) {
    const std::vector<std::string> parts = split(project_file(page), "```");
    std::string prose;
    for (std::size_t n = 0; n < parts.size(); n += 2) prose += parts[n];
    return prose;
}

TEST(Docs, EveryExampleCompilesAndRuns) {
    int count = 0;
    for (const fs::path& page : pages()) {
        for (const std::string& example : examples_in(page)) {
            const Model model = Model::from_source(example, page);
            EXPECT_NO_THROW(row_at(3, model));
            EXPECT_TRUE(model.warnings().empty()) << model.warnings().front().text();
            ++count;
        }
    }
    EXPECT_GE(count, 6);
}

TEST(Docs, EveryBuiltInIsInTheReference) {
    const std::string page = project_file("docs/builtins.md");
    for (const std::string& name : check::builtin_names()) {
        EXPECT_TRUE(std::regex_search(page, std::regex("`" + name + "[`( ]"))) << name;
    }
}

TEST(Docs, EveryLinkLeadsToAFile) {
    for (const fs::path& page : pages()) {
        const std::vector<std::string> parts = split(prose_of(page), "](");
        for (const std::string& part : std::span(parts).subspan(1)) {
            const std::string target = part.substr(0, part.find_first_of(")#"));
            EXPECT_TRUE(fs::exists(SHOAL_SOURCE_DIR / page.parent_path() / target)) << page << ": " << target;
        }
    }
}

TEST(Architecture, QuotesTheCodeThatTheCompilerWrites) {
    const std::string source = examples_in("docs/architecture.md").at(0);
    const plan::Plan plan = planned(source, {.lanes = 4});
    const std::array<std::string, 3> levels = {
        Model::from_source(source, "m.pet", {.reference = true}).intermediate_code(),
        Model::from_source(source, "m.pet", {.lanes = 4}).intermediate_code(),
        lower::to_text(plan.program, lower::lower(plan, ir::Section::step))};
    const std::vector<std::string> quotes = split(project_file("docs/architecture.md"), "```text\n");
    for (std::size_t n = 0; n < levels.size(); ++n) {
        for (const std::string& line : split(split(quotes.at(n + 2), "```").front(), "\n")) {
            if (!line.ends_with("…")) EXPECT_THAT(levels[n], testing::HasSubstr(line + '\n'));
        }
    }
}

TEST(Tutorial, ShowsTheErrorThatShoalGives) {
    const std::vector<std::string> parts = split(examples_in("docs/tutorial.md").at(1), "move(velocity)");
    std::string message = refusal(parts.at(0) + "move(velocty)" + parts.at(1));
    message.replace(0, std::string("m.pet").size(), "flock.pet");
    EXPECT_THAT(project_file("docs/tutorial.md"), testing::HasSubstr(message));
}

TEST(Tutorial, HasAFlockThatNeedsAlignment) {
    const Model model = Model::from_source(examples_in("docs/tutorial.md").at(2));
    EXPECT_GT(row_at(1000, model)["order"], 0.9);
    EXPECT_LT(row_at(1000, model, {.params = {{"alignment", 0.0}}})["order"], 0.3);
    EXPECT_LT(row_at(1000, model, {.params = {{"vision", 1.0}}})["order"], 0.3);
}

TEST(Tutorial, EndsWithAFlockThatADelayLoosens) {
    const Model model = Model::from_source(examples_in("docs/tutorial.md").back());
    EXPECT_NEAR(row_at(1000, model, {.params = {{"delay", 0.0}}})["order"], 0.95, 0.05);
    EXPECT_NEAR(row_at(1000, model, {.params = {{"delay", 20.0}}})["order"], 0.75, 0.07);
}

}  // namespace
}  // namespace shoal::test
