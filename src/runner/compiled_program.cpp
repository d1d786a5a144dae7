#include "runner/compiled_program.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "runner/runner.hpp"

namespace shoal::runner {

std::unique_ptr<const backend::Backend> make_backend(ir::Program program,
                                                     std::unique_ptr<CodeGenerator> generator, int lanes) {
    const plan::Target target = generator->target(lanes);
    plan::Plan plan;
    with_deep_stack([&] { plan = plan::make_plan(std::move(program), target); });
    auto compiled = std::make_unique<CompiledProgram>(std::move(plan), std::move(generator));

    // The other sections wait until they are first used.
    using enum ir::Section;
    constexpr std::array needed{step, setup, monitors, world, stop, defaults};
    Threads threads(deep_stacks_at_once());
    threads.parallel_for(needed.size(), [&](std::size_t n, int) { std::ignore = compiled->code(needed[n]); });
    return compiled;
}

const SectionCode& CompiledProgram::code(ir::Section section) const {
    std::call_once(compiled_[section], [&] {
        if (!program().sections[section].empty())
            with_deep_stack([&] { sections_[section] = compile(section); });
    });
    return sections_[section];
}

SectionCode CompiledProgram::compile(ir::Section section) const {
    lower::Module module = lower::lower(plan_, section);
    if (std::getenv("SHOAL_DUMP_LOWERED") != nullptr)
        fmt::print(stderr, "; {}\n{}", ir::name_of(section), lower::to_text(program(), module));
    const std::vector<abi::Function> functions = generator_->generate(module);
    SectionCode code{.main = functions.front(), .sites = {module.sites.begin(), module.sites.end()}};
    for (std::size_t n = 1; n < functions.size(); ++n)
        code.kernels[module.functions[n].kernel] = functions[n];
    return code;
}

std::unique_ptr<backend::Executor> CompiledProgram::start(world::World& world) const {
    return std::make_unique<Runner>(*this, world);
}

std::string CompiledProgram::explain(const Source& source) const {
    return plan::explain(plan_, source);
}

std::string CompiledProgram::intermediate_code() const {
    std::string text = Backend::intermediate_code() + "; stages\n";
    for (const ir::Section section : ir::all_sections)
        text += plan::stages_to_text(plan_, program().sections[section]);
    return text;
}

}  // namespace shoal::runner
