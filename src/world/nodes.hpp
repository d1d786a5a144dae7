// Some pets, of any breeds, numbered from 0 as the nodes of a graph. Its cost follows their number, and not
// that of all pets.
#pragma once

#include "space/graph.hpp"
#include "world/world.hpp"

namespace shoal::world {

// A worker has one at a time.
class Nodes {
public:
    explicit Nodes(Worker& worker) : worker_(worker), world_(*worker.world) {}
    Nodes(Worker& worker, ir::ListId list);
    ~Nodes();
    Nodes(const Nodes&) = delete;
    Nodes& operator=(const Nodes&) = delete;

    // Does nothing if the pet is there already.
    void add(LinkEnd pet);

    [[nodiscard]] std::size_t size() const { return pets_.size(); }
    [[nodiscard]] LinkEnd operator[](std::size_t node) const { return pets_[node]; }

    // It is negative for any other pet.
    [[nodiscard]] std::int32_t number_of(LinkEnd pet) const;

    // Calls visit(pet) for each link of a node in those adjacencies.
    template <class Visit>
    void for_each_neighbor(std::size_t node, std::span<const ir::AdjacencyId> adjacencies,
                           const Visit& visit) const {
        const LinkEnd pet = pets_[node];
        for (const ir::AdjacencyId id : adjacencies) {
            if (world_.program[id].owner != pet.breed) continue;
            for (const std::int32_t other : world_.adjacency(id).others_of(pet.slot)) {
                if (other != ir::nobody) visit(LinkEnd{world_.program[id].other, other});
            }
        }
    }

    // The links among the nodes.
    [[nodiscard]] space::Graph graph(std::span<const ir::AdjacencyId> adjacencies) const;

private:
    Worker& worker_;
    World& world_;
    std::vector<LinkEnd> pets_;
};

}  // namespace shoal::world
