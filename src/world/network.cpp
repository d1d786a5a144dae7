#include "world/network.hpp"

namespace shoal::world {

Network::Network(const ir::Program& program, Store& store, ir::TableId links, Threads& threads)
    : store_(store),
      threads_(threads),
      table_(links),
      columns_(program[links].link),
      dead_(program[links].dead),
      pairs_(program, store, links) {
    for (const ir::AdjacencyId id : program.adjacencies.ids()) {
        if (program[id].links == links) adjacencies_.emplace_back(id, Adjacency(program, store, id));
    }
}

Adjacency& Network::adjacency(ir::AdjacencyId id) {
    Adjacency& found =
        std::ranges::find(adjacencies_, id, [](const auto& each) { return each.first; })->second;
    if (!found.is_built()) found.build(threads_);
    return found;
}

std::int64_t Network::find(ir::AdjacencyId id, std::int64_t pet, std::int64_t other) {
    const Adjacency& index = adjacency(id);
    // A link that is not found is often made next, and then the other end lists it too.
    if (index.about().other == index.about().owner) index.prefetch_run(other);
    const std::span<const std::int32_t> others = index.others_of(pet);
    if (others.size() <= Adjacency::short_run) {
        const auto found = std::ranges::find(others, other);
        return found == others.end() ? ir::nobody : index.links_of(pet)[found - others.begin()];
    }
    LinkEnds ends{{{index.about().owner, static_cast<std::int32_t>(pet)},
                   {index.about().other, static_cast<std::int32_t>(other)}}};
    if (index.about().way == ir::Adjacency::Way::in) std::swap(ends[0], ends[1]);
    return pairs_.find(ends);
}

std::int64_t Network::find(const LinkEnds& ends) {
    for (const auto& [id, index] : adjacencies_) {
        const ir::Adjacency& about = index.about();
        const bool leads_out = about.way == ir::Adjacency::Way::out || !columns_.is_directed;
        if (about.owner == ends[0].breed && about.other == ends[1].breed && leads_out)
            return find(id, ends[0].slot, ends[1].slot);
    }
    return pairs_.find(ends);
}

void Network::on_birth(std::int64_t link) {
    for (auto& [id, index] : adjacencies_) {
        if (index.is_built()) index.add(link);
    }
    pairs_.add(link);
}

void Network::on_death(std::int64_t link) {
    ++known_deaths_;
    for (auto& [id, index] : adjacencies_) {
        if (index.is_built()) index.remove(link);
    }
}

void Network::catch_up_with_deaths() {
    constexpr std::size_t links_listed_in_a_removal = 8;
    const std::size_t deaths = store_.deaths(table_);
    if (known_deaths_ == deaths) return;
    if (deaths * links_listed_in_a_removal > store_.size(table_)) {
        drop_indexes();
    } else {
        const std::span dead(store_.column<std::uint8_t>(dead_), store_.size(table_));
        for (std::int64_t link = 0; link < std::ssize(dead); ++link) {
            if (dead[link] != 0) on_death(link);
        }
    }
    known_deaths_ = deaths;
}

void Network::remove_links_of_the_dead() {
    auto* dead = store_.column<std::uint8_t>(dead_);
    threads_.for_ranges(store_.size(table_), rows_per_task, [&](std::size_t begin, std::size_t end) {
        for (std::size_t link = begin; link < end; ++link) {
            if (!are_alive(store_, ends(static_cast<std::int64_t>(link)))) dead[link] = 1;
        }
    });
    store_.recount_deaths(table_);
    catch_up_with_deaths();
}

void Network::on_reorder(ir::TableId table, std::span<const std::int32_t> new_slots) {
    if (table == table_) {
        known_deaths_ = 0;
        pairs_.drop();
    }
    for (auto& [id, index] : adjacencies_) {
        if (index.is_built()) index.on_reorder(table, new_slots, threads_);
    }
}

void Network::drop_indexes() {
    for (auto& [id, index] : adjacencies_) index.drop();
    pairs_.drop();
}

// The running stage may be using those that were built.
void Network::rebuild() {
    known_deaths_ = store_.deaths(table_);
    pairs_.drop();
    for (auto& [id, index] : adjacencies_) {
        if (index.is_built()) index.build(threads_);
    }
}

}  // namespace shoal::world
