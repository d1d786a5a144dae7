#include "world/item_heap.hpp"

#include <algorithm>

namespace shoal::world {
namespace {

constexpr std::size_t smallest_chunk = std::size_t{1} << 15;
constexpr std::size_t largest_chunk =
    (std::size_t{1} << 22) - smallest_chunk;  // with its margins, two huge pages
constexpr std::size_t least_allowance = 8 * smallest_chunk;

// A list that was once long gives its room back when it is moved.
std::int64_t room_to_keep(const abi::Items& list) {
    return std::min(list.room, 2 * list.size);
}

}  // namespace

bool ItemHeap::Chunk::holds(const Word* word) const {
    const Word* begin = memory.as<Word>();
    return !std::less()(word, begin) && std::less()(word, begin + memory.size() / sizeof(Word));
}

ItemHeap::ItemHeap(const ir::Program& program, Store& store)
    : program_(program), store_(store), allowance_(least_allowance) {
    for (const ir::FieldId field : program.fields.ids()) {
        if (program[field].items.exist()) fields_.push_back(field);
    }
}

// Chunks grow with the heap, so that a small model stays small. A large block is a chunk by itself.
Word* ItemHeap::allocate_in_new_chunk(Arena& arena, std::size_t words, Location where) {
    const std::scoped_lock lock(mutex_);
    const std::size_t bytes = words * sizeof(Word);
    const std::size_t usual = std::clamp(std::bit_floor(bytes_ / 8), smallest_chunk, largest_chunk);
    const bool is_large = bytes > usual / 4;
    const Buffer& memory = chunks_.emplace_back(take_memory(is_large ? bytes : usual, where)).memory;
    bytes_ += memory.size();
    new_bytes_ += memory.size();
    Word* block = memory.as<Word>();
    if (!is_large) arena = {block + words, block + memory.size() / sizeof(Word), collections_};
    return block;
}

Buffer ItemHeap::take_memory(std::size_t bytes, Location where) {
    const auto fits = [&](const Buffer& memory) {
        return memory.size() >= bytes && memory.size() < 2 * bytes;
    };
    if (const auto found = std::ranges::find_if(unused_, fits); found != unused_.end()) {
        Buffer memory = std::move(*found);
        unused_.erase(found);
        return memory;
    }
    if (static_cast<double>(bytes) > store_.free_bytes()) release_unused();
    store_.charge_items(bytes, where);
    return Buffer(bytes);
}

void ItemHeap::release_unused() {
    for (const Buffer& memory : std::exchange(unused_, {})) store_.refund_items(memory.size());
}

// Calls visit(field, slot, list, chunk) for the lists that have items, and lets go of the others' blocks. The
// chunks must be in order of address.
template <class Visit>
void ItemHeap::for_each_list(std::vector<Chunk>& chunks, const Visit& visit) {
    const auto start_of = [](const Chunk& chunk) -> const Word* { return chunk.memory.as<Word>(); };
    auto chunk = chunks.begin();
    for (const ir::FieldId field : fields_) {
        const auto rows = static_cast<std::int64_t>(store_.size(program_[field].table));
        for (std::int64_t slot = 0; slot < rows; ++slot) {
            const abi::Items list = store_.items(field, slot);
            if (list.size == 0) {
                if (list.capacity > 0) store_.set_items(field, slot, {});
                continue;
            }
            if (!chunk->holds(list.first))
                chunk = std::ranges::upper_bound(chunks, list.first, std::less(), start_of) - 1;
            visit(field, slot, list, *chunk);
        }
    }
}

void ItemHeap::collect() {
    ++collections_;
    release_unused();
    std::vector<Chunk> old = std::exchange(chunks_, {});
    std::ranges::sort(old, std::less(), [](const Chunk& chunk) { return chunk.memory.as(); });
    for (Chunk& chunk : old) chunk.live_bytes = 0;
    for_each_list(old, [&](ir::FieldId field, std::int64_t, const abi::Items& list, Chunk& chunk) {
        const std::int64_t held = std::min(list.capacity, 4 * list.size);
        chunk.live_bytes += held * program_[field].items.width * sizeof(Word);
    });

    std::vector<Chunk> in_use;
    for (Chunk& chunk : old) {
        if (chunk.live_bytes > 0) {
            in_use.push_back(std::move(chunk));
            continue;
        }
        bytes_ -= chunk.memory.size();
        unused_.push_back(std::move(chunk.memory));
    }
    empty_sparse_chunks(in_use);

    // A collection visits every row, so it waits until that is repaid, unless memory is short.
    std::size_t rows = 0;
    for (const ir::FieldId field : fields_) rows += store_.size(program_[field].table);
    const auto half_of_the_rest = static_cast<std::size_t>(std::max(store_.free_bytes() / 2, 0.0));
    allowance_ = std::max(least_allowance, std::min(bytes_ + rows * sizeof(Word), half_of_the_rest));
    new_bytes_ = 0;
}

// Without the memory to move into, they stay as they are.
void ItemHeap::empty_sparse_chunks(std::vector<Chunk>& old) {
    std::size_t to_move = 0;
    for (const Chunk& chunk : old) to_move += chunk.is_sparse() ? chunk.live_bytes : 0;
    const auto needed = static_cast<double>(2 * to_move + std::min(bytes_, largest_chunk) + smallest_chunk);
    if (needed > store_.free_bytes()) release_unused();
    const bool moves = to_move > 0 && needed <= store_.free_bytes();

    Arena arena;
    const auto move = [&](ir::FieldId field, std::int64_t slot, const abi::Items& list, const Chunk& chunk) {
        if (!chunk.is_sparse()) return;
        const int width = program_[field].items.width;
        const std::int64_t room = room_to_keep(list);
        Word* block = allocate(arena, room * width, {});
        std::copy_n(list.first, list.size * width, block);
        store_.set_items(field, slot, {block, list.size, room, room});
    };
    if (moves) for_each_list(old, move);

    for (Chunk& chunk : old) {
        if (!moves || !chunk.is_sparse()) {
            chunks_.push_back(std::move(chunk));
            continue;
        }
        bytes_ -= chunk.memory.size();
        unused_.push_back(std::move(chunk.memory));
    }
}

}  // namespace shoal::world
