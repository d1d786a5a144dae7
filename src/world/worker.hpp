// What one thread needs while it runs agents.
#pragma once

#include <span>
#include <vector>

#include "abi/abi.hpp"
#include "ir/program.hpp"
#include "space/cell_index.hpp"
#include "space/moving_index.hpp"

namespace shoal::world {

class World;

// A thread's lists of agents, one for each list of the program and each lane.
class Lists {
public:
    explicit Lists(std::size_t count);

    [[nodiscard]] abi::List* headers() { return headers_.data(); }
    [[nodiscard]] abi::List& header(ir::ListId list, int lane) { return headers_[index_of(list, lane)]; }

    void push(ir::ListId list, int lane, const abi::ListEntry& entry) {
        abi::List& own = header(list, lane);
        std::vector<abi::ListEntry>& storage = storage_[index_of(list, lane)];
        if (own.size == std::ssize(storage)) {
            storage.resize(2 * storage.size() + 6);
            own.first = storage.data();
        }
        own.first[own.size++] = entry;
    }

private:
    static std::size_t index_of(ir::ListId list, int lane) { return list.index() * space::most_lanes + lane; }

    std::vector<abi::List> headers_;
    std::vector<std::vector<abi::ListEntry>> storage_;
};

// An idle lane may read the first entry, so even an empty list has one.
inline Lists::Lists(std::size_t count) : storage_(count * space::most_lanes, std::vector<abi::ListEntry>(1)) {
    headers_.reserve(storage_.size());
    for (std::vector<abi::ListEntry>& entries : storage_) headers_.push_back({entries.data(), 0});
}

// A `+=` that takes effect when its block ends.
struct Deferred {
    std::int64_t adder;
    std::int64_t target;
    double amount;
};

// A pet that is born when its block ends. Its fields are in Worker::birth_values.
struct Birth {
    std::int64_t maker;
    const ir::Inst* spawn;
    std::size_t first_value;
};

struct Worker {
    Worker(World& home, const ir::Program& program)
        : world(&home), lists(program.lists.size()), deferred(program.deferrals) {}

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    // The current lane's.
    [[nodiscard]] abi::List& list(ir::ListId id) { return lists.header(id, lane); }
    [[nodiscard]] std::span<abi::ListEntry> entries(ir::ListId id) {
        return {list(id).first, static_cast<std::size_t>(list(id).size)};
    }
    void push(ir::ListId id, const abi::ListEntry& entry) { lists.push(id, lane, entry); }

    // These throw a Failure if what waits for the end of the block would not fit in memory.
    void make_room_to_defer(const ir::Inst& deferral, std::size_t count);
    void defer_birth(const ir::Inst& spawn, const ir::Word* args);

    World* world;
    int lane = 0;
    Lists lists;
    ir::IdVector<ir::DeferralId, std::vector<Deferred>> deferred;
    std::vector<Birth> births;
    std::vector<ir::Word> birth_values;
    std::vector<space::Found> found;
    space::Candidates candidates;
};

}  // namespace shoal::world
