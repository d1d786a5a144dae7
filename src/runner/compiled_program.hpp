// A plan and its generated code. Each section is compiled when it is first asked for.
#pragma once

#include <mutex>

#include "runner/code_generator.hpp"

namespace shoal::runner {

struct SectionCode {
    abi::Function main = nullptr;
    std::map<ir::KernelId, abi::Function> kernels;
    std::vector<const ir::Inst*> sites;
};

class CompiledProgram final : public backend::Backend {
public:
    CompiledProgram(plan::Plan plan, std::unique_ptr<CodeGenerator> generator)
        : plan_(std::move(plan)), generator_(std::move(generator)) {}

    [[nodiscard]] const plan::Plan& plan() const { return plan_; }
    [[nodiscard]] const SectionCode& code(ir::Section section) const;

    [[nodiscard]] const ir::Program& program() const override { return plan_.program; }
    [[nodiscard]] std::unique_ptr<backend::Executor> start(world::World& world) const override;
    [[nodiscard]] std::string explain(const Source& source) const override;
    [[nodiscard]] std::vector<Explanation> explanations() const override { return plan::explanations(plan_); }
    [[nodiscard]] std::string intermediate_code() const override;

private:
    [[nodiscard]] SectionCode compile(ir::Section section) const;

    plan::Plan plan_;
    std::unique_ptr<CodeGenerator> generator_;
    mutable ir::BySection<std::once_flag> compiled_;
    mutable ir::BySection<SectionCode> sections_;
};

}  // namespace shoal::runner
