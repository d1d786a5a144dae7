// The services of `spring-layout`. The list holds no pet twice.
#include "space/force_layout.hpp"
#include "world/nodes.hpp"
#include "world/services.hpp"

namespace shoal::world {

void services::lay_out(Worker& worker, const ir::Inst& inst, const Word* /*args*/, Word* /*results*/) {
    World& world = *worker.world;
    const int dimensions = world.topology.dimensions;
    const auto least = [&](int a) { return ir::number_of(world.input(ir::Input::min.plus(a))); };
    const auto length = [&](int a) { return ir::number_of(world.input(ir::Input::max.plus(a))) - least(a); };

    const Nodes nodes(worker, inst.list);
    std::vector<Vec> shares(nodes.size());
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        const Vec position = world.position(nodes[node].breed, nodes[node].slot);
        for (int a = 0; a < dimensions; ++a)
            shares[node][a] =
                length(a) > 0 ? std::clamp((position[a] - least(a)) / length(a), 0.0, 1.0) : 0.5;
    }
    worker.layout =
        space::step_force_layout(nodes.graph(inst.adjacencies), shares, dimensions, world.threads);
    for (Vec& position : worker.layout) {
        for (int a = 0; a < dimensions; ++a) position[a] = least(a) + position[a] * length(a);
    }
}

void services::laid_out(Worker& worker, const ir::Inst& /*inst*/, const Word* args, Word* results) {
    put_vector(worker.layout[args[0]], worker.world->topology.dimensions, results);
}

}  // namespace shoal::world
