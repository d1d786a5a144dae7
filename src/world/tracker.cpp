#include "world/tracker.hpp"

namespace shoal::world {

template <class Visit>
void Tracker::for_each_built(const Visit& visit) {
    if (chains_.is_built) visit(chains_);
    for (const auto& kept : strips_) {
        if (kept->is_built) visit(*kept);
    }
}

// An index that has followed more changes than there are pets, and was not searched, costs less to rebuild.
void Tracker::begin_stage() {
    ++stages_;
    for_each_built([&](auto& kept) {
        const bool is_idle =
            kept.last_stage + 1 < stages_ && changes_ - kept.last_change > store_.size(table_);
        if (kept.last_stage + 1 == stages_) kept.last_change = changes_;
        kept.is_built = is_current() && !is_idle;
    });
    if (!is_current()) nearest_.drop();
    generation_ = store_.generation(table_);
    known_rows_ = static_cast<std::int64_t>(store_.size(table_));
}

template <class Index>
const Index& Tracker::use(Kept<Index>& kept, const space::Grid& grid) {
    if (!kept.is_built || !(kept.index.grid() == grid)) kept.index.build(grid, store_.points(table_));
    kept.is_built = true;
    kept.last_stage = stages_;
    return kept.index;
}

const space::ChainIndex& Tracker::chains(const space::Grid& patches) {
    return use(chains_, patches);
}

const space::StripIndex& Tracker::strips(const space::Grid& grid) {
    return use(strips_for(grid), grid);
}

Tracker::Kept<space::StripIndex>& Tracker::strips_for(const space::Grid& grid) {
    constexpr std::size_t most_to_keep = 8;
    Kept<space::StripIndex>* oldest = nullptr;
    const auto age = [](const auto& kept) { return kept.is_built ? kept.last_stage : 0; };
    for (const auto& kept : strips_) {
        if (kept->is_built && kept->index.grid() == grid) return *kept;
        if (oldest == nullptr || age(*kept) < age(*oldest)) oldest = kept.get();
    }
    const bool can_replace =
        oldest != nullptr && age(*oldest) < stages_ && (!oldest->is_built || strips_.size() >= most_to_keep);
    return can_replace ? *oldest : *strips_.emplace_back(std::make_unique<Kept<space::StripIndex>>());
}

void Tracker::on_move(std::int64_t slot) {
    store_.note_tracked_change(table_);
    if (slot == known_rows_) return on_birth(slot);
    if (!is_current() || store_.is_dead(table_, slot)) return;
    ++changes_;
    const Vec position = store_.position(table_, slot);
    for_each_built([&](auto& kept) { kept.index.move(slot, position); });
    if (nearest_.is_built()) nearest_.on_move(slot, position);
}

void Tracker::on_birth(std::int64_t slot) {
    if (!is_current()) return;
    ++changes_;
    ++known_rows_;
    for_each_built([&](auto& kept) { kept.index.add(store_.position(table_, slot)); });
    if (nearest_.is_built()) nearest_.on_birth(store_.position(table_, slot));
}

void Tracker::on_death(std::int64_t slot) {
    graveyard.on_death(slot);
    if (!is_current()) return;
    ++changes_;
    for_each_built([&](auto& kept) { kept.index.remove(slot); });
    if (nearest_.is_built()) nearest_.on_death(slot);
}

}  // namespace shoal::world
