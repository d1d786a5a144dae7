// The services for walls of both kinds.
#include "space/wall_patches.hpp"
#include "world/services.hpp"

namespace shoal::world {

void services::add_circle(Worker& worker, const ir::Inst& /*inst*/, const Word* args, Word* /*results*/) {
    worker.world->wall_shapes.add(WallCircle{vector_at(args, 2), ir::number_of(args[2])});
}

void services::add_line(Worker& worker, const ir::Inst& /*inst*/, const Word* args, Word* /*results*/) {
    worker.world->wall_shapes.add(WallLine{vector_at(args, 2), vector_at(args + 2, 2)});
}

// A move that is not finite goes on, to be refused as any such move is.
void services::stop_at_walls(Worker& worker, const ir::Inst& /*inst*/, const Word* args, Word* results) {
    const World& world = *worker.world;
    const space::Move move{world.topology.place(vector_at(args, 2)).position, vector_at(args + 2, 2),
                           vector_at(args + 4, 2)};
    space::WallStop stop{move.end};
    if (std::all_of(args, args + 6, [](Word word) { return std::isfinite(ir::number_of(word)); })) {
        const std::uint8_t* patches = world.wall_patches();
        stop = patches != nullptr
                   ? space::stop_at_wall_patches(world.topology, world.lattice.grid(), patches, move)
                   : world.wall_shapes.stop(move);
    }
    put_vector(stop.end, 2, results);
    results[2] = stop.is_blocked ? 1 : 0;
    results[3] = stop.is_too_long ? 1 : 0;
}

void services::offset_to_wall(Worker& worker, const ir::Inst& /*inst*/, const Word* args, Word* results) {
    put_vector(worker.world->wall_shapes.offset_from(vector_at(args, 2)), 2, results);
}

}  // namespace shoal::world
