// Runs generated code on a world: sections, and the stages that run one agent at a time.
#pragma once

#include "runner/launcher.hpp"

namespace shoal::runner {

class Runner final : public backend::Executor {
public:
    Runner(const CompiledProgram& compiled, world::World& world);

    void run(ir::Section section) override;

    // For imports. A stage that runs one agent at a time lies between enter() and leave().
    void enter(const ir::Inst& inst, ir::Word argument);
    void leave(const ir::Inst& inst);
    void launch(const ir::Inst& ask, ir::Word key, ir::Word* totals) {
        launcher_.launch(ask, *section_, key, totals);
    }
    [[nodiscard]] const space::CellIndex& cell_index(ir::GridId grid) const {
        return launcher_.cell_index(grid);
    }

private:
    const CompiledProgram& compiled_;
    world::World& world_;
    const SectionCode* section_ = nullptr;
    ThreadState main_;
    Launcher launcher_;
    std::vector<abi::Turn> turns_;
};

}  // namespace shoal::runner
