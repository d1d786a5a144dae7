#include "runner/runner.hpp"

namespace shoal::runner {

Runner::Runner(const CompiledProgram& compiled, world::World& world)
    : compiled_(compiled),
      world_(world),
      main_(*this, world.main_worker, compiled.plan()),
      launcher_(*this, compiled.plan(), world),
      moving_indexes_(world.program.grids.size()) {}

void Runner::run(ir::Section section) {
    section_ = &compiled_.code(section);
    if (section_->main == nullptr) return;
    main_.begin_section(*section_);
    if (section_->main(&main_.context, world_.store.environment(), 0, 0)) return;
    if (main_.failure) std::rethrow_exception(std::exchange(main_.failure, nullptr));
    throw Interrupted();
}

void Runner::enter(const ir::Inst& inst, ir::Word argument) {
    const plan::Stage& stage = compiled_.plan().stages[inst.stage];
    world_.latest_block = inst.where;
    main_.begin_stage();
    arrange_rows(stage);
    if (inst.op == ir::Op::ask) {
        world_.order_turns(inst, argument, turns_);
        main_.context.turns = turns_.data();
        main_.context.turn_count = std::ssize(turns_);
        if (turns_.empty()) return;
    }
    for (const ir::FieldId field : stage.matched) world_.match_indexes[field].drop();
    for (const ir::TableId table : stage.untracked) world_.store.touch(table);
    for (const ir::GridId grid : stage.radius_grids) {
        const ir::GridNeed& need = world_.program[grid];
        world::Tracker& tracker = world_.tracker(need.table);
        const space::MovingIndex& index = need.by_patch
                                              ? tracker.chains(world_.lattice.grid())
                                              : tracker.index_for(world_.grids.choose(grid, inst, argument));
        moving_indexes_[grid] = &index;
        world_.store.environment()[world_.store.layout().index(grid)] = reinterpret_cast<ir::Word>(&index.view());
    }
}

void Runner::arrange_rows(const plan::Stage& stage) {
    world::Store& store = world_.store;
    for (const ir::TableId table : stage.buried) store.remove_dead(table);
    for (const ir::TableId table : stage.scanned) store.put_in_id_order(table);
    for (const ir::GridId grid : stage.radius_grids) store.put_in_id_order(world_.program[grid].table);
    for (const ir::TableId breed : world_.program.breeds) {
        world::Tracker& tracker = world_.tracker(breed);
        tracker.graveyard.begin_stage(stage.picked.contains(breed));
        tracker.begin_stage();
    }
}

}  // namespace shoal::runner
