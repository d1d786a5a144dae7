// What one thread needs while it runs agents.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "abi/abi.hpp"
#include "ir/program.hpp"
#include "space/cell_index.hpp"
#include "space/geometry.hpp"
#include "world/console.hpp"
#include "world/item_heap.hpp"
#include "world/lists.hpp"
#include "world/wheel.hpp"

namespace shoal::world {

class VoronoiSites;
class Worker;
class World;

// A `+=` that takes effect when its block ends.
struct Deferred {
    std::int64_t adder;
    std::int64_t target;  // a slot; or for an item, its owner's slot above `word_bits` for the word
    double amount;
};

inline constexpr int word_bits = 32;

// A pet that is born when its block ends.
struct Birth {
    std::int64_t maker;
    const ir::Inst* spawn;
    const std::vector<ir::Word>* values;  // its worker's, which hold its fields
    std::size_t first_value;
};

// A link that is made or removed when its block ends. The numbers are places in its worker's lists.
struct LinkChange {
    std::int64_t asker;
    const ir::Inst* inst;
    Worker* worker;
    std::size_t first_value;
    std::size_t first_addition;
    std::size_t end_addition;
};

// An addition by the block of a link that another asker may make first.
using LinkAddition = std::pair<const ir::Inst*, Deferred>;

class Worker {
public:
    Worker(World& home, const ir::Program& program)
        : world(&home),
          lists(program.lists.size()),
          item_lists(program.lists.size() * space::most_lanes),
          deferred(program.deferrals),
          node_numbers(program.tables.size()),
          program_(program),
          item_memory_(item_lists.size()),
          wheels_(item_lists.size()),
          sites_(item_lists.size()) {}
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    // The current lane's.
    [[nodiscard]] abi::List& list(ir::ListId id) {
        return lists.header(id, program_[id].is_shared ? 0 : lane);
    }
    [[nodiscard]] std::span<abi::ListEntry> entries(ir::ListId id) {
        return {list(id).first, static_cast<std::size_t>(list(id).size)};
    }
    [[nodiscard]] abi::Items& items(ir::ListId id) { return item_lists[place_of(id)]; }
    [[nodiscard]] Buffer& item_memory(ir::ListId id) { return item_memory_[place_of(id)]; }
    [[nodiscard]] Wheel& wheel(ir::ListId id) {
        std::unique_ptr<Wheel>& made = wheels_[place_of(id)];
        if (!made) made = std::make_unique<Wheel>();
        return *made;
    }
    [[nodiscard]] std::shared_ptr<VoronoiSites>& sites(ir::ListId id) { return sites_[place_of(id)]; }
    void push(ir::ListId id, const abi::ListEntry& entry) { lists.push(list(id), entry); }

    // These throw a Failure if what waits for the end of the block would not fit in memory.
    void make_room_to_defer(const ir::Inst& deferral, std::size_t count);
    void defer_birth(const ir::Inst& spawn, const ir::Word* args);
    void defer_link_change(const ir::Inst& inst, const ir::Word* args);

    World* world;
    int lane = 0;
    Lists lists;
    std::vector<abi::Items> item_lists;
    ItemHeap::Arena arena;
    std::array<std::string, space::most_lanes> open_lines;  // which `show` is writing
    WaitingLines waiting_lines;
    ir::IdVector<ir::DeferralId, std::vector<Deferred>> deferred;
    std::vector<Birth> births;
    std::vector<ir::Word> birth_values;
    std::vector<LinkChange> link_changes;
    std::vector<LinkAddition> additions_of_links;
    std::array<std::vector<LinkAddition>, space::most_lanes> open_additions;  // of the block that is running

    // Memory that services use again.
    std::vector<space::Found> found;
    std::vector<Vec> layout;
    ir::IdVector<ir::TableId, std::vector<std::int32_t>> node_numbers;

private:
    [[nodiscard]] std::size_t place_of(ir::ListId id) const {
        return id.index() * space::most_lanes + (program_[id].is_shared ? 0 : lane);
    }

    const ir::Program& program_;
    std::vector<Buffer> item_memory_;
    std::vector<std::unique_ptr<Wheel>> wheels_;
    std::vector<std::shared_ptr<VoronoiSites>> sites_;
};

}  // namespace shoal::world
