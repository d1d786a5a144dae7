// Sections, and the stages that run one agent at a time.
#include "codegen/runner.hpp"

namespace shoal::codegen {

Runner::Runner(const MachineCode& code, world::World& world)
    : code_(code),
      world_(world),
      threads_(world.threads.count()),
      cell_indexes_(world.program.grids.size()) {}

void Runner::ready(Thread& thread, world::Worker& worker) {
    thread.memo.assign(code_.plan().memo_words, 0);
    const auto cursors = static_cast<std::size_t>(section_->cursors);
    if (thread.runs.size() < cursors) {
        thread.runs.resize(cursors);
        thread.gathered.resize(cursors);
    }
    Context& context = thread.context;
    context.lists = worker.lists.data();
    context.memo = thread.memo.data();
    context.runs = thread.runs.data();
    context.gathered = thread.gathered.data();
    context.runner = this;
    context.worker = &worker;
    context.failure = &thread.failure;
}

void Runner::run(ir::Section section) {
    section_ = &code_.code(section);
    if (section_->main == nullptr) return;
    ready(main_, world_.main_worker);
    if (section_->main(&main_.context, world_.store.board(), 0, 0)) return;
    if (main_.failure) std::rethrow_exception(std::exchange(main_.failure, nullptr));
    throw Interrupted();
}

void Runner::enter(const plan::Stage& stage, Word argument) {
    const ir::Program& program = world_.program;
    world_.latest_block = stage.inst->where;
    world_.bury_the_dead();
    std::ranges::fill(main_.memo, 0);
    for (const int table : stage.scanned) world_.store.put_in_id_order(table);
    for (const int grid : stage.box_grids) world_.store.put_in_id_order(program.grids[grid].table);

    if (stage.inst->op == ir::Op::ask) {
        world_.draw_turns(*stage.inst, argument, turns_);
        main_.context.turns = turns_.data();
        main_.context.turn_count = std::ssize(turns_);
        if (turns_.empty()) return;
    }
    const auto follow = [&](int grid) {
        const bool is_growing =
            stage.inst->op == ir::Op::region && stage.inst->table == program.grids[grid].table;
        world_.indexes.follow(grid,
                              world_.indexes.choose_grid(grid, is_growing ? ir::number_of(argument) : 0));
    };
    for (const int grid : stage.box_grids) follow(grid);
    for (const int grid : stage.search_grids) {
        const int table = program.grids[grid].table;
        stage.moved.contains(table) ? follow(grid) : world_.indexes.plant_tree(table);
    }
}

void Runner::leave(const plan::Stage& stage) {
    for (const int table : stage.moved) world_.store.touch(table);
    world_.indexes.stop_following();
    world_.indexes.drop_trees();
}

}  // namespace shoal::codegen
