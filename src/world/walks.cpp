// The shortest walks from patch to patch, around walls.
#include <deque>
#include <numbers>

#include "world/services.hpp"

namespace shoal::world {
namespace {

// Dijkstra's search. Steps of one length reach their patches in order of distance, so a plain queue for each
// of the two lengths does the work of a heap.
class WalkSearch {
public:
    WalkSearch(const World& world, double* lengths)
        : world_(world), lattice_(world.lattice), walls_(world.wall_patches()), lengths_(lengths) {
        std::fill_n(lengths_, world.store.size(ir::patch_table), space::infinity);
    }

    void add_target(std::int64_t patch) {
        if (is_open(patch)) reach(patch, 0, straight_);
        lengths_[patch] = 0;
    }

    void run() {
        while (!straight_.empty() || !diagonal_.empty()) {
            const bool is_straight =
                diagonal_.empty() ||
                (!straight_.empty() && straight_.front().length <= diagonal_.front().length);
            Queue& queue = is_straight ? straight_ : diagonal_;
            const Reached next = queue.front();
            queue.pop_front();
            if (next.length == lengths_[next.patch]) step_from(next);
            world_.poll();
        }
    }

private:
    struct Reached {
        std::int64_t patch;
        double length;
    };
    using Queue = std::deque<Reached>;

    [[nodiscard]] bool is_open(std::int64_t patch) const { return walls_ == nullptr || walls_[patch] == 0; }

    void reach(std::int64_t patch, double length, Queue& queue) {
        if (length >= lengths_[patch]) return;
        lengths_[patch] = length;
        queue.push_back({patch, length});
    }

    void step_from(const Reached& from) {
        const std::int64_t width = lattice_.columns();
        const std::int64_t column = from.patch % width;
        const std::int64_t row = from.patch / width;
        std::array<std::int64_t, 2> columns{lattice_.step(0, column, -1), lattice_.step(0, column, 1)};
        std::array<std::int64_t, 2> rows{lattice_.step(1, row, -1), lattice_.step(1, row, 1)};
        for (std::int64_t& x : columns) {
            if (x != ir::nobody && !is_open(row * width + x)) x = ir::nobody;
            if (x != ir::nobody) reach(row * width + x, from.length + 1, straight_);
        }
        for (const std::int64_t y : rows) {
            if (y == ir::nobody || !is_open(y * width + column)) continue;
            reach(y * width + column, from.length + 1, straight_);
            for (const std::int64_t x : columns) {
                if (x != ir::nobody && is_open(y * width + x))
                    reach(y * width + x, from.length + std::numbers::sqrt2, diagonal_);
            }
        }
    }

    const World& world_;
    const Lattice& lattice_;
    const std::uint8_t* walls_;
    double* lengths_;
    Queue straight_;
    Queue diagonal_;
};

}  // namespace

void services::measure_walk(Worker& worker, const ir::Inst& inst, const Word* /*args*/, Word* /*results*/) {
    WalkSearch search(*worker.world, worker.world->store.column<double>(inst.field));
    for (const abi::ListEntry& target : worker.entries(inst.list)) search.add_target(target.slot);
    search.run();
}

}  // namespace shoal::world
