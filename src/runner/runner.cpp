#include "runner/runner.hpp"

namespace shoal::runner {

Runner::Runner(const CompiledProgram& compiled, world::World& world)
    : compiled_(compiled),
      world_(world),
      main_(*this, world.main_worker, compiled.plan()),
      launcher_(*this, compiled.plan(), world),
      tally_chooser_(world, main_),
      strip_indexes_(world.program.grids.size()) {}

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
    world_.begin_work(inst.where, Work::sorting);
    main_.begin_stage();
    arrange_rows(stage);
    world_.heap.collect_if_due();
    if (inst.op == ir::Op::ask) {
        const std::span<const abi::Turn> turns = world_.turns.of(inst, argument);
        main_.context.turns = turns.data();
        main_.context.turn_count = std::ssize(turns);
        if (turns.empty()) return;
    }
    for (const ir::FieldId field : stage.matched) world_.match_indexes[field].drop();
    for (const ir::TableId table : stage.untracked) world_.store.touch(table);
    ready_indexes(inst, stage, argument);
    for (const ir::AdjacencyId adjacency : stage.adjacencies) world_.adjacency(adjacency);
    world_.begin_work(inst.where);
}

void Runner::ready_indexes(const ir::Inst& inst, const plan::Stage& stage, ir::Word argument) {
    world::Store& store = world_.store;
    const abi::EnvironmentLayout& layout = store.layout();
    ir::Word* environment = store.environment();
    const double askers =
        inst.op == ir::Op::ask ? static_cast<double>(main_.context.turn_count) : ir::number_of(argument);

    // A breed whose searches all go through tallies need not be followed.
    for (const ir::TableId breed : world_.program.breeds) environment[layout.is_followed(breed)] = 1;
    for (const auto& [grid, tallies] : stage.tallied) {
        const ir::TableId table = world_.program[grid].table;
        if (!stage.searched_for_nearest.contains(table)) environment[layout.is_followed(table)] = 0;
    }
    for (const ir::GridId grid : stage.radius_grids) {
        const auto tallies = stage.tallied.find(grid);
        if (tallies != stage.tallied.end() && tally_chooser_.choose(tallies->second, grid, askers)) {
            environment[layout.index(grid)] = 0;
            continue;
        }
        environment[layout.is_followed(world_.program[grid].table)] = 1;
        const space::IndexView& view = index_for(grid, inst, argument);
        environment[layout.index(grid)] = abi::word_for(&view);
        environment[layout.chain_heads(grid)] = abi::word_for(view.heads);
    }
    for (const ir::TableId table : stage.moved) {
        if (environment[layout.is_followed(table)] == 0) store.touch(table);
    }
    for (const auto& [grid, tallies] : stage.tallied) {
        if (environment[layout.index(grid)] == 0) tally_chooser_.note_start(grid);
    }
}

const space::IndexView& Runner::index_for(ir::GridId grid, const ir::Inst& stage, ir::Word argument) {
    world::Tracker& tracker = world_.tracker(world_.program[grid].table);
    if (world_.program[grid].by_patch) return tracker.chains(world_.lattice.grid()).view();
    strip_indexes_[grid] = &tracker.strips(world_.grids.choose(grid, stage, argument));
    return strip_indexes_[grid]->view();
}

void Runner::arrange_rows(const plan::Stage& stage) {
    world::Store& store = world_.store;
    for (const ir::TableId table : stage.buried) store.remove_dead(table);
    for (const ir::TableId table : stage.scanned) store.put_in_id_order(table);
    for (const ir::GridId grid : stage.radius_grids) store.put_in_id_order(world_.program[grid].table);
    for (const ir::TableId breed : world_.dynamic_tables) {
        world::Tracker& tracker = world_.tracker(breed);
        tracker.graveyard.begin_stage(stage.picked.contains(breed));
        tracker.begin_stage();
    }
}

}  // namespace shoal::runner
