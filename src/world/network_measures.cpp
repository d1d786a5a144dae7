// Hops, components and clustering.

#include "world/nodes.hpp"
#include "world/services.hpp"

namespace shoal::world {
namespace {

// A search of the longer list keeps a hub from costing its whole degree to each of its neighbours.
std::size_t count_common(std::span<const std::int32_t> few, std::span<const std::int32_t> many) {
    constexpr std::size_t steps_of_a_search = 16;
    if (few.size() > many.size()) std::swap(few, many);
    if (few.size() * steps_of_a_search < many.size())
        return std::ranges::count_if(
            few, [&](std::int32_t node) { return std::ranges::binary_search(many, node); });
    std::size_t common = 0;
    for (std::size_t a = 0, b = 0; a < few.size() && b < many.size();) {
        const std::int32_t left = few[a];
        const std::int32_t right = many[b];
        common += left == right ? 1 : 0;
        a += left <= right ? 1 : 0;
        b += right <= left ? 1 : 0;
    }
    return common;
}

double local_clustering(const space::Graph& graph, std::size_t node) {
    const std::span<const std::int32_t> neighbors = graph.neighbors(node);
    if (neighbors.size() < 2) return 0;
    std::size_t closed = 0;
    for (const std::int32_t neighbor : neighbors)
        closed += count_common(neighbors, graph.neighbors(neighbor));
    return static_cast<double>(closed) / static_cast<double>(neighbors.size() * (neighbors.size() - 1));
}

}  // namespace

// The nodes are their own queue, for a search in breadth.
void services::measure_hops(Worker& worker, const ir::Inst& inst, const Word* /*args*/, Word* /*results*/) {
    World& world = *worker.world;
    auto* column = world.store.column<double>(inst.field);
    std::fill_n(column, world.store.size(inst.table), space::infinity);
    Nodes reached(worker, inst.list);
    std::size_t node = 0;
    for (std::int64_t hops = 0; node < reached.size(); ++hops) {
        world.poll();
        for (const std::size_t end = reached.size(); node < end; ++node) {
            if (reached[node].breed == inst.table) column[reached[node].slot] = static_cast<double>(hops);
            reached.for_each_neighbor(node, inst.adjacencies, [&](LinkEnd pet) { reached.add(pet); });
        }
    }
}

void services::components(Worker& worker, const ir::Inst& inst, const Word* /*args*/, Word* results) {
    const Nodes nodes(worker, inst.list);
    std::vector<bool> is_reached(nodes.size());
    std::vector<std::size_t> component;
    std::size_t count = 0;
    std::size_t largest = 0;
    const auto reach = [&](std::int64_t node) {
        if (node < 0 || is_reached[node]) return;
        is_reached[node] = true;
        component.push_back(node);
    };
    for (std::int64_t first = 0; std::cmp_less(first, nodes.size()); ++first) {
        component.clear();
        reach(first);
        for (std::size_t done = 0; done < component.size();)
            nodes.for_each_neighbor(component[done++], inst.adjacencies,
                                    [&](LinkEnd pet) { reach(nodes.number_of(pet)); });
        count += component.empty() ? 0 : 1;
        largest = std::max(largest, component.size());
    }
    results[0] = ir::word_of(static_cast<double>(count));
    results[1] = ir::word_of(static_cast<double>(largest));
}

// A member's coefficient counts all of its neighbours, be they members or not.
void services::clustering(Worker& worker, const ir::Inst& inst, const Word* /*args*/, Word* results) {
    Nodes nodes(worker, inst.list);
    const std::size_t members = nodes.size();
    for (std::size_t node = 0; node < members; ++node)
        nodes.for_each_neighbor(node, inst.adjacencies, [&](LinkEnd pet) { nodes.add(pet); });
    const space::Graph graph = nodes.graph(inst.adjacencies);
    double sum = 0;
    for (std::size_t node = 0; node < members; ++node) {
        worker.world->poll();
        sum += local_clustering(graph, node);
    }
    results[0] = ir::word_of(members > 0 ? sum / static_cast<double>(members) : std::nan(""));
}

}  // namespace shoal::world
