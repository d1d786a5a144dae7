// What one thread needs while it runs agents.
#pragma once

#include <span>
#include <vector>

#include "ir/program.hpp"
#include "space/cell_index.hpp"
#include "space/moving_index.hpp"

namespace shoal::world {

class World;

struct Entry {
    std::int32_t slot;
    std::int32_t table;
    double rank;
    std::int64_t tie;
};

// Compiled code reads the first two members.
struct List {
    Entry* first = nullptr;
    std::int64_t size = 0;
    std::vector<Entry> storage = std::vector<Entry>(1);

    List() { first = storage.data(); }
    List(const List&) = delete;
    List& operator=(const List&) = delete;

    [[nodiscard]] std::span<Entry> entries() const { return {first, static_cast<std::size_t>(size)}; }

    void push(const Entry& entry) {
        if (size == std::ssize(storage)) {
            storage.resize(2 * storage.size() + 6);
            first = storage.data();
        }
        first[size++] = entry;
    }
};

// A `+=` that lands when its block ends.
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
        : world(&home), lists(program.list_is_held.size() * space::most_lanes), deferred(program.deferrals) {}

    [[nodiscard]] List& list(int index) {
        return lists[static_cast<std::size_t>(index) * space::most_lanes + lane];
    }

    // These throw a Failure if what waits for the end of the block would not fit in memory.
    void make_room_to_defer(const ir::Inst& deferral, std::size_t count);
    void put_off_birth(const ir::Inst& spawn, const ir::Word* args);

    World* world;
    int lane = 0;
    std::vector<List> lists;  // one for each list and lane
    std::vector<std::vector<Deferred>> deferred;
    std::vector<Birth> births;
    std::vector<ir::Word> birth_values;
    std::vector<ir::Word> arguments;
    std::vector<space::Found> found;
    space::Gathered gathered;
};

}  // namespace shoal::world
