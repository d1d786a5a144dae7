// The commands that link many pets at once.
#include <fmt/format.h>

#include "base/mix.hpp"
#include "base/text.hpp"
#include "space/random_graphs.hpp"
#include "world/nodes.hpp"
#include "world/services.hpp"

namespace shoal::world {
namespace {

using space::NodePair;

// The pets of a command's list as nodes, in order of id, and the links that they have among them already.
class Connector {
public:
    Connector(Worker& worker, const ir::Inst& inst)
        : world_(*worker.world), inst_(inst), columns_(world_.program[inst.table].link), nodes_(worker) {
        const auto is_second_kind = [&](const abi::ListEntry& pet) {
            return columns_.is_bipartite() && ir::TableId(pet.table) != columns_.breeds[0].front();
        };
        const auto order = [&](const abi::ListEntry& pet) {
            return std::pair(is_second_kind(pet), world_.store.id(ir::TableId(pet.table), pet.slot));
        };
        const std::span<abi::ListEntry> pets = worker.entries(inst.list);
        if (!std::ranges::is_sorted(pets, {}, order)) std::ranges::sort(pets, {}, order);
        space = {.is_directed = columns_.is_directed, .is_bipartite = columns_.is_bipartite()};
        for (const abi::ListEntry& pet : pets) {
            nodes_.add({ir::TableId(pet.table), pet.slot});
            if (!is_second_kind(pet)) space.first_kind = nodes_.size();
        }
        space.nodes = nodes_.size();
        find_taken();
    }

    // Before the pairs are drawn, so that too many are refused at once.
    void make_room(double links) {
        world_.store.make_room(inst_.table, static_cast<double>(world_.store.size(inst_.table)) + links,
                               inst_.where);
    }

    // A link that exists is only renewed.
    void leave_out_taken(Scratch<NodePair>& pairs) {
        if (taken.empty()) return;
        std::erase_if(pairs, [&](NodePair pair) {
            const auto found =
                std::ranges::equal_range(taken, space.key_of(space::first_of(pair), space::second_of(pair)));
            if (!found.empty() && columns_.renewed.exists())
                world_.store.store(columns_.renewed, taken_links_[found.begin() - taken.begin()],
                                   world_.input(ir::Input::tick));
            return !found.empty();
        });
    }

    template <class IsReversed>
    void add(std::span<const NodePair> pairs, const IsReversed& is_reversed) {
        const auto ends_at = [&](std::size_t n) {
            const LinkEnd first = nodes_[space::first_of(pairs[n])];
            const LinkEnd second = nodes_[space::second_of(pairs[n])];
            return is_reversed(n) ? LinkEnds{second, first} : LinkEnds{first, second};
        };
        world_.network(inst_.table).add_all(pairs.size(), ends_at, inst_.where);
    }

    void add_new(Scratch<NodePair> pairs) {
        leave_out_taken(pairs);
        add(pairs, [](std::size_t) { return false; });
    }

    [[nodiscard]] space::Poll poll() const {
        return [this] { world_.poll(); };
    }

    // No pet can be joined to more than all the others.
    [[nodiscard]] std::uint64_t at_most_all(Word count) const {
        return static_cast<std::uint64_t>(std::min(ir::number_of(count), static_cast<double>(space.nodes)));
    }

    space::PairSpace space;
    std::vector<NodePair> taken;  // in ascending order

private:
    void find_taken() {
        std::vector<std::pair<NodePair, std::int32_t>> found;
        for (std::int32_t link = 0; std::cmp_less(link, world_.store.size(inst_.table)); ++link) {
            if (world_.store.is_dead(inst_.table, link)) continue;
            const LinkEnds ends = ends_of(world_.store, columns_, link);
            const std::int32_t from = nodes_.number_of(ends[0]);
            const std::int32_t to = nodes_.number_of(ends[1]);
            if (from >= 0 && to >= 0) found.emplace_back(space.key_of(from, to), link);
        }
        std::ranges::sort(found);
        for (const auto& [pair, link] : found) {
            taken.push_back(pair);
            taken_links_.push_back(link);
        }
    }

    World& world_;
    const ir::Inst& inst_;
    const ir::LinkColumns& columns_;
    Nodes nodes_;
    std::vector<std::int32_t> taken_links_;
};

}  // namespace

void services::connect_randomly(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    Connector connector(worker, inst);
    const space::PairSpace& space = connector.space;
    const double ends = static_cast<double>(space.nodes) * ir::number_of(args[1]);
    const double wanted = std::floor(ends / (space.is_directed ? 1 : 2) + 0.5);
    const auto free = static_cast<double>(space.size() - connector.taken.size());
    if (wanted > free) {
        throw Failure{
            {inst.where,
             fmt::format("`connect-randomly` would add {} links, but these {} pets have room for {} more",
                         number_text(wanted), space.nodes, number_text(free)),
             "ask for a lower degree"}};
    }
    connector.make_room(wanted);
    const Scratch<NodePair> pairs =
        space::uniform_pairs(space, static_cast<std::size_t>(wanted), connector.taken, mix(args[0], 0),
                             worker.world->threads, connector.poll());

    // Either pet of an undirected pair is as likely to be `end1`.
    const bool may_reverse = !space.is_directed && !space.is_bipartite;
    connector.add(pairs,
                  [&, key = mix(args[0], 1)](std::size_t n) { return may_reverse && mix(key, n) % 2 == 1; });
}

void services::connect_ring(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    Connector connector(worker, inst);
    const space::PairSpace& space = connector.space;
    const std::uint64_t reach = connector.at_most_all(args[1]);
    connector.make_room(static_cast<double>(std::min(space.nodes * reach, space.size())));
    connector.add_new(space::ring_pairs(space, reach, ir::number_of(args[2]), args[0], connector.poll()));
}

void services::connect_preferentially(Worker& worker, const ir::Inst& inst, const Word* args,
                                      Word* /*results*/) {
    Connector connector(worker, inst);
    const std::uint64_t nodes = connector.space.nodes;
    const std::uint64_t each = connector.at_most_all(args[1]);
    const std::uint64_t links = nodes * each - each * (each + 1) / 2;
    connector.make_room(static_cast<double>(links));
    connector.add_new(space::preferential_pairs(nodes, each, args[0], connector.poll()));
}

}  // namespace shoal::world
