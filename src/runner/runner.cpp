#include "runner/runner.hpp"

namespace shoal::runner {

Runner::Runner(const CompiledProgram& compiled, world::World& world)
    : compiled_(compiled),
      world_(world),
      main_(*this, world.main_worker, compiled.plan()),
      launcher_(*this, compiled.plan(), world) {}

void Runner::run(ir::Section section) {
    section_ = &compiled_.code(section);
    if (section_->main == nullptr) return;
    main_.begin_section(*section_);
    if (section_->main(&main_.context, world_.store.environment(), 0, 0)) return;
    if (main_.failure) std::rethrow_exception(std::exchange(main_.failure, nullptr));
    throw Interrupted();
}

void Runner::enter(const ir::Inst& inst, ir::Word argument) {
    const ir::Program& program = world_.program;
    const plan::Stage& stage = compiled_.plan().stages[inst.stage];
    world_.begin_stage(inst);
    main_.begin_stage();
    for (const ir::TableId table : stage.scanned) world_.store.put_in_id_order(table);
    for (const ir::GridId grid : stage.radius_grids) world_.store.put_in_id_order(program[grid].table);

    if (inst.op == ir::Op::ask) {
        world_.order_turns(inst, argument, turns_);
        main_.context.turns = turns_.data();
        main_.context.turn_count = std::ssize(turns_);
        if (turns_.empty()) return;
    }
    const auto track = [&](ir::GridId grid) {
        world_.indexes.track(grid, world_.choose_grid(grid, inst, argument));
    };
    for (const ir::GridId grid : stage.radius_grids) track(grid);
    for (const ir::GridId grid : stage.nearest_grids) {
        const ir::TableId table = program[grid].table;
        stage.moved.contains(table) ? track(grid) : world_.indexes.build_tree(table);
    }
}

void Runner::leave(const ir::Inst& inst) {
    for (const ir::TableId table : compiled_.plan().stages[inst.stage].moved) world_.store.touch(table);
    world_.indexes.stop_tracking();
    world_.indexes.drop_trees();
}

}  // namespace shoal::runner
