// The memory of the lists and arrays that are fields. A thread takes blocks from a chunk of its own, and
// frees none. Between stages, the chunks that are mostly unused are emptied into new ones.
#pragma once

#include <mutex>
#include <vector>

#include "world/store.hpp"

namespace shoal::world {

class ItemHeap {
public:
    // What is left of a thread's chunk.
    struct Arena {
        Word* next = nullptr;
        Word* end = nullptr;
        std::uint64_t collections = 0;  // it is void after the next
    };

    ItemHeap(const ir::Program& program, Store& store);

    // Any thread may ask. Throws a Failure at `where` if there is no room.
    Word* allocate(Arena& arena, std::size_t words, Location where) {
        if (arena.collections != collections_ || std::cmp_less(arena.end - arena.next, words))
            return allocate_in_new_chunk(arena, words, where);
        return std::exchange(arena.next, arena.next + words);
    }

    // This may move any list, so no stage may be running.
    void collect_if_due() {
        if (new_bytes_ > allowance_) collect();
    }

private:
    struct Chunk {
        Buffer memory;
        std::size_t live_bytes = 0;

        [[nodiscard]] bool holds(const Word* word) const;
        [[nodiscard]] bool is_sparse() const { return 2 * live_bytes < memory.size(); }
    };

    Word* allocate_in_new_chunk(Arena& arena, std::size_t words, Location where);
    Buffer take_memory(std::size_t bytes, Location where);
    void collect();
    void release_unused();
    void empty_sparse_chunks(std::vector<Chunk>& old);
    template <class Visit>
    void for_each_list(std::vector<Chunk>& chunks, const Visit& visit);

    const ir::Program& program_;
    Store& store_;
    std::vector<ir::FieldId> fields_;
    std::mutex mutex_;
    std::vector<Chunk> chunks_;
    std::vector<Buffer> unused_;  // kept until the next collection, since fresh pages are slow to touch
    std::size_t bytes_ = 0;       // of the chunks
    std::size_t new_bytes_ = 0;   // of those that were taken since the last collection
    std::size_t allowance_;
    std::uint64_t collections_ = 0;
};

}  // namespace shoal::world
