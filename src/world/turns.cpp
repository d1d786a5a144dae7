#include "world/turns.hpp"

#include "base/mix.hpp"
#include "base/partition.hpp"

namespace shoal::world {

std::span<const abi::Turn> Turns::of(const ir::Inst& ask, Word key) {
    turns_.clear();
    for (const ir::Inst& part : ir::parts_of(ask)) add_members(part);
    ask.mode == ir::Mode::in_turn ? shuffle(key) : sort_by_id();
    return turns_;
}

// The table holds no dead.
void Turns::add_members(const ir::Inst& part) {
    const auto add = [&](const auto& slot_at) {
        const auto turn_at = [&, table = part.table.index()](std::size_t n) {
            return abi::Turn{static_cast<std::int32_t>(slot_at(n)), table};
        };
        const std::size_t size = store_.size(part.table);
        if (!part.mark.exists())
            return append_if(threads_, size, turns_, [](std::size_t) { return true; }, turn_at);
        const std::uint8_t* marks = store_.column<std::uint8_t>(part.mark);
        append_if(threads_, size, turns_, [&](std::size_t n) { return marks[slot_at(n)] != 0; }, turn_at);
    };
    if (store_.is_in_id_order(part.table)) return add([](std::size_t n) { return n; });
    store_.find_id_order(part.table, id_order_);
    add([order = id_order_.data()](std::size_t n) { return order[n]; });
}

// Random piles, each shuffled, make a uniform shuffle of the whole (Rao, 1961; Sandelius, 1962).
void Turns::shuffle(Word key) {
    if (turns_.size() < Shuffle::fewest_to_deal) return shoal::shuffle(std::span(turns_), key);
    const std::size_t piles = std::min(turns_.size() / Shuffle::turns_per_pile, Shuffle::most_piles);
    const Word dealing_key = mix(key, piles);
    spare_.resize(turns_.size());
    const std::vector<std::size_t> starts = deal(
        threads_, turns_.size(), piles, [&](std::size_t n) { return below(mix(dealing_key, n), piles); },
        [&](std::size_t n, std::size_t rank) { spare_[rank] = turns_[n]; });
    threads_.parallel_for(piles, [&](std::size_t pile, int) {
        shoal::shuffle(std::span(spare_).subspan(starts[pile], starts[pile + 1] - starts[pile]),
                       mix(key, pile));
    });
    turns_.swap(spare_);
}

void Turns::sort_by_id() {
    const auto rank = [&](const abi::Turn& turn) { return rank_of(ir::TableId(turn.table), turn.slot); };
    if (!std::ranges::is_sorted(turns_, {}, rank)) std::ranges::sort(turns_, {}, rank);
}

}  // namespace shoal::world
