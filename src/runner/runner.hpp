// Runs generated code on a world: sections, and the stages that run one agent at a time.
#pragma once

#include "runner/launcher.hpp"
#include "runner/tallies.hpp"

namespace shoal::runner {

class Runner final : public backend::Executor {
public:
    Runner(const CompiledProgram& compiled, world::World& world);

    void run(ir::Section section) override;

    // For imports. enter() readies a stage that runs one agent at a time.
    void enter(const ir::Inst& inst, ir::Word argument);
    void launch(const ir::Inst& ask, const ir::Word* args, ir::Word* totals) {
        launcher_.launch(ask, *section_, args, totals);
    }
    [[nodiscard]] const space::CellIndex& cell_index(ir::GridId grid) const {
        return launcher_.cell_index(grid);
    }
    [[nodiscard]] const space::StripIndex& strip_index(ir::GridId grid) const {
        return *strip_indexes_[grid];
    }

private:
    void arrange_rows(const plan::Stage& stage);
    void ready_indexes(const ir::Inst& inst, const plan::Stage& stage, ir::Word argument);
    const space::IndexView& index_for(ir::GridId grid, const ir::Inst& stage, ir::Word argument);

    const CompiledProgram& compiled_;
    world::World& world_;
    const SectionCode* section_ = nullptr;
    ThreadState main_;
    Launcher launcher_;
    TallyChooser tally_chooser_;
    ir::IdVector<ir::GridId, const space::StripIndex*> strip_indexes_;
};

}  // namespace shoal::runner
