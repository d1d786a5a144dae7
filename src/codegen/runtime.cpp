#include "codegen/runtime.hpp"

#include <bit>

#include "codegen/runner.hpp"

namespace shoal::codegen {
namespace {

template <class Work>
bool guarded(Context* context, Work work) noexcept {
    try {
        work();
        return true;
    } catch (...) {
        *context->failure = std::current_exception();
        return false;
    }
}

// Every pet may deposit something at every tick, so this service is worth a loop of its own.
void defer_on_lanes(world::Worker& worker, const ir::Inst& inst, const Word* args, std::uint64_t lanes,
                    std::int64_t width) {
    worker.make_room_to_defer(inst, width);
    std::vector<world::Deferred>& waiting = worker.deferred[inst.index];
    for (; lanes != 0; lanes &= lanes - 1) {
        const Word* own = args + std::countr_zero(lanes);
        waiting.push_back({static_cast<std::int64_t>(own[0]), static_cast<std::int64_t>(own[width]),
                           ir::number_of(own[2 * width])});
    }
}

}  // namespace

bool call_service(Context* context, world::Service service, const ir::Inst* inst, const Word* args,
                  Word* results) noexcept {
    return guarded(context, [&] { service(*context->worker, *inst, args, results); });
}

bool call_service_on_lanes(Context* context, world::Service service, const ir::Inst* inst, const Word* args,
                           Word* results, std::uint64_t lanes, std::int64_t width) noexcept {
    return guarded(context, [&] {
        world::Worker& worker = *context->worker;
        if (inst->op == ir::Op::defer) return defer_on_lanes(worker, *inst, args, lanes, width);
        const std::size_t arg_count = inst->args.size();
        const std::size_t result_count = inst->results.size();
        worker.arguments.resize(std::max(worker.arguments.size(), arg_count + result_count));
        Word* own = worker.arguments.data();
        for (; lanes != 0; lanes &= lanes - 1) {
            worker.lane = std::countr_zero(lanes);
            for (std::size_t n = 0; n < arg_count; ++n) own[n] = args[n * width + worker.lane];
            service(worker, *inst, own, own + arg_count);
            for (std::size_t n = 0; n < result_count; ++n)
                results[n * width + worker.lane] = own[arg_count + n];
        }
        worker.lane = 0;
    });
}

bool find_runs(Context* context, std::int64_t grid, space::Runs* runs) noexcept {
    return guarded(context, [&] {
        if (grid == ir::none)
            return space::find_runs(context->worker->world->lattice.grid(), nullptr, context->probe, *runs);
        const space::CellIndex& index = context->runner->cell_index(grid);
        space::find_runs(index.grid(), index.starts(), context->probe, *runs);
    });
}

bool gather(Context* context, std::int64_t grid, space::Gathered* gathered) noexcept {
    return guarded(context, [&] {
        const space::Probe& probe = context->probe;
        const Vec centre{probe.centre[0][0], probe.centre[1][0], probe.centre[2][0]};
        const world::World& world = *context->worker->world;
        const space::MovingIndex& index = world.indexes.moving(static_cast<int>(grid));
        index.gather(centre, probe.reach[0], *gathered);
        const ir::GridNeed& need = world.program.grids[grid];
        if (!need.by_patch) return;
        // The cell of a folded grid holds several patches, and compiled code counts on getting one.
        const auto is_elsewhere = [&](std::uint32_t slot) {
            return world.lattice.patch_under(world.store.position(need.table, slot)) !=
                   world.lattice.patch_under(centre);
        };
        gathered->count = std::remove_if(gathered->first, gathered->first + gathered->count, is_elsewhere) -
                          gathered->first;
    });
}

bool enter_stage(Context* context, const plan::Stage* stage, Word argument) noexcept {
    return guarded(context, [&] { context->runner->enter(*stage, argument); });
}

bool leave_stage(Context* context, const plan::Stage* stage) noexcept {
    return guarded(context, [&] { context->runner->leave(*stage); });
}

bool launch_stage(Context* context, const plan::Stage* stage, Word key) noexcept {
    return guarded(context, [&] { context->runner->launch(*stage, key); });
}

}  // namespace shoal::codegen
