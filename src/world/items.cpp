#include "world/items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "world/failure.hpp"
#include "world/services.hpp"
#include "world/world.hpp"

namespace shoal::world {
namespace {

class Change {
public:
    Change(Worker& worker, const ir::Inst& inst, abi::Items& list, std::span<const Word> kept)
        : worker_(worker),
          inst_(inst),
          list_(list),
          kept_(kept),
          width_(worker.world->program.items_of(inst).width) {}

    void set(std::int64_t word, Word value) {
        if (is_kept(word / width_, word / width_ + 1))
            move_to_new_block(std::min(list_.room, 2 * list_.size), 0);
        list_.first[word] = value;
    }

    // The shorter side makes way, so either end takes constant time on average.
    void insert(std::int64_t place, const Word* parts) {
        const std::int64_t size = list_.size;
        if (place < size - place) {
            if (list_.room == list_.capacity || is_kept(-1, place)) make_room(/*in_front=*/true);
            shift(0, place, -1);
            advance(-1);
        } else {
            if (size == list_.room || is_kept(place, size + 1)) make_room(/*in_front=*/false);
            shift(place, size, 1);
            ++list_.size;
        }
        std::copy_n(parts, width_, at(place));
    }

    void remove(std::int64_t place) {
        const std::int64_t size = list_.size;
        const bool is_near_front = place < size - 1 - place;
        if (is_near_front ? is_kept(1, place + 1) : is_kept(place, size - 1)) move_to_new_block(size, 0);
        if (is_near_front) {
            shift(0, place, 1);
            advance(1);
        } else {
            shift(place + 1, size, -1);
            --list_.size;
        }
    }

    void resize(std::int64_t size) {
        if (size > list_.room) {
            require_within_limit(size);
            // A list that is assigned again and again may grow a little each time.
            const std::int64_t roomy = list_.capacity + list_.capacity / 2;
            size <= list_.capacity && !is_block_kept() ? slide_to(0)
                                                       : move_to_new_block(std::max(size, roomy), 0);
        }
        list_.size = size;
    }

    // The first item becomes the one that many places on.
    void advance(std::int64_t places) {
        list_.first = at(places);
        list_.size -= places;
        list_.room -= places;
    }

private:
    [[nodiscard]] Word* at(std::int64_t place) const { return list_.first + place * width_; }

    [[nodiscard]] bool is_kept(std::int64_t begin, std::int64_t end) const {
        return begin < end && !kept_.empty() && list_.capacity > 0 &&
               std::less()(at(begin), kept_.data() + kept_.size()) &&
               std::less<const Word*>()(kept_.data(), at(end));
    }

    [[nodiscard]] bool is_block_kept() const { return is_kept(list_.room - list_.capacity, list_.room); }

    void shift(std::int64_t begin, std::int64_t end, std::int64_t by) const {
        if (begin < end) std::memmove(at(begin + by), at(begin), (end - begin) * width_ * sizeof(Word));
    }

    void require_within_limit(std::int64_t size) const {
        if (size <= ir::most_items) return;
        throw Failure{
            {inst_.where,
             fmt::format("a list or an array holds at most {} million elements, but this would hold {}",
                         ir::most_items / 1'000'000, size)}};
    }

    // A queue creeps through its block, and goes back to the start if that leaves it half empty.
    void make_room(bool in_front) {
        constexpr std::int64_t least_capacity = 4;
        require_within_limit(list_.size + 1);
        const std::int64_t wanted = std::max(least_capacity, 2 * (list_.size + 1));
        const bool can_slide = wanted <= list_.capacity && !is_block_kept();
        const std::int64_t unused = (can_slide ? list_.capacity : wanted) - list_.size;
        const std::int64_t start = in_front ? unused / 2 : 0;
        can_slide ? slide_to(start) : move_to_new_block(wanted, start);
    }

    void slide_to(std::int64_t start) {
        const std::int64_t by = start - (list_.capacity - list_.room);
        shift(0, list_.size, by);
        list_.first = at(by);
        list_.room -= by;
    }

    void move_to_new_block(std::int64_t capacity, std::int64_t start) {
        const auto move_to = [&](Word* block) {
            Word* first = block + start * width_;
            std::copy_n(list_.first, list_.size * width_, first);
            list_ = {first, list_.size, capacity - start, capacity};
        };
        World& world = *worker_.world;
        const std::size_t words = capacity * width_;
        if (inst_.field.exists()) return move_to(world.heap.allocate(worker_.arena, words, inst_.where));

        world.store.charge_items(words * sizeof(Word), inst_.where);
        Buffer larger(words * sizeof(Word));
        move_to(larger.as<Word>());
        Buffer& memory = worker_.item_memory(inst_.list);
        world.store.refund_items(memory.size());
        memory = std::move(larger);
    }

    Worker& worker_;
    const ir::Inst& inst_;
    abi::Items& list_;
    std::span<const Word> kept_;
    int width_;
};

}  // namespace

void change_items(Worker& worker, const ir::Inst& inst, abi::Items& list, std::span<const Word> kept,
                  const Word* args) {
    Change change(worker, inst, list, kept);
    const auto place = [&] { return static_cast<std::int64_t>(args[1]); };
    switch (inst.op) {
        case ir::Op::set_item: return change.set(place(), args[2]);
        case ir::Op::append_item: return change.insert(list.size, args + 1);
        case ir::Op::insert_item: return change.insert(place(), args + 2);
        case ir::Op::remove_item: return change.remove(place());
        case ir::Op::drop_first: return change.advance(1);
        case ir::Op::drop_last: return change.resize(list.size - 1);
        default: return change.resize(place());
    }
}

namespace services {

// With its sign bit flipped, and the rest too if it is negative, a number sorts as an integer.
void sort_items(Worker& worker, const ir::Inst& inst, const Word*, Word*) {
    constexpr Word sign = Word{1} << 63;
    const abi::Items& list = worker.items(inst.list);
    const std::span words(list.first, list.size);
    for (Word& word : words) {
        if (std::isnan(ir::number_of(word))) word &= ~sign;
        word = (word & sign) != 0 ? ~word : word | sign;
    }
    std::ranges::sort(words);
    for (Word& word : words) word = (word & sign) != 0 ? word & ~sign : ~word;
}

void drop_repeats(Worker& worker, const ir::Inst& inst, const Word*, Word*) {
    abi::Items& list = worker.items(inst.list);
    const ir::Items& about = worker.world->program[inst.list].items;

    // Adding zero makes -0 the same as 0.
    const auto key_of = [&](std::int64_t place) {
        std::array<Word, 3> key{};
        std::transform(list.first + place * about.width, list.first + (place + 1) * about.width, key.begin(),
                       [&](Word word) {
                           return about.type == ir::Type::number ? ir::word_of(ir::number_of(word) + 0.0)
                                                                 : word;
                       });
        return key;
    };
    std::vector<std::int32_t> places(list.size);
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, {}, [&](std::int32_t place) { return std::pair(key_of(place), place); });
    places.erase(std::ranges::unique(places, {}, key_of).begin(), places.end());
    std::ranges::sort(places);

    list.size = 0;
    for (const std::int64_t place : places) {
        std::memmove(list.first + list.size * about.width, list.first + place * about.width,
                     about.width * sizeof(Word));
        ++list.size;
    }
}

void copy_for_field(Worker& worker, const ir::Inst& inst, const Word*, Word* results) {
    const abi::Items& list = worker.items(inst.list);
    const std::size_t words = list.size * worker.world->program[inst.list].items.width;
    Word* block = words == 0 ? nullptr : worker.world->heap.allocate(worker.arena, words, inst.where);
    std::copy_n(list.first, words, block);
    const abi::Items copy{block, list.size, list.size, list.size};
    std::ranges::copy(copy.words(), results);
}

}  // namespace services
}  // namespace shoal::world
