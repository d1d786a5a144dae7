#include "world/nodes.hpp"

namespace shoal::world {

Nodes::Nodes(Worker& worker, ir::ListId list) : Nodes(worker) {
    pets_.reserve(worker.entries(list).size());
    for (const abi::ListEntry& entry : worker.entries(list)) add({ir::TableId(entry.table), entry.slot});
}

Nodes::~Nodes() {
    for (const LinkEnd pet : pets_) worker_.node_numbers[pet.breed][pet.slot] = ir::nobody;
}

void Nodes::add(LinkEnd pet) {
    std::vector<std::int32_t>& numbers = worker_.node_numbers[pet.breed];
    if (std::cmp_less_equal(numbers.size(), pet.slot))
        numbers.resize(world_.store.size(pet.breed), ir::nobody);
    if (numbers[pet.slot] != ir::nobody) return;
    pets_.push_back(pet);
    numbers[pet.slot] = static_cast<std::int32_t>(pets_.size() - 1);
}

std::int32_t Nodes::number_of(LinkEnd pet) const {
    const std::vector<std::int32_t>& numbers = worker_.node_numbers[pet.breed];
    return std::cmp_less(pet.slot, numbers.size()) ? numbers[pet.slot] : ir::nobody;
}

space::Graph Nodes::graph(std::span<const ir::AdjacencyId> adjacencies) const {
    space::Graph made;
    std::vector<std::int32_t> neighbors;
    for (std::size_t node = 0; node < size(); ++node) {
        world_.poll();
        neighbors.clear();
        for_each_neighbor(node, adjacencies, [&](LinkEnd pet) {
            if (const std::int32_t number = number_of(pet); number >= 0) neighbors.push_back(number);
        });
        made.add_node(neighbors);
    }
    return made;
}

}  // namespace shoal::world
