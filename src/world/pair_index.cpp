#include "world/pair_index.hpp"

#include "base/mix.hpp"

namespace shoal::world {

std::size_t PairIndex::first_bucket(const LinkEnds& ends) const {
    std::int64_t first = store_.id(ends[0].breed, ends[0].slot);
    std::int64_t second = store_.id(ends[1].breed, ends[1].slot);
    if (!columns_.is_directed && second < first) std::swap(first, second);
    return below(mix(mix(0, first), second), buckets_.size());
}

void PairIndex::insert(std::int64_t link) {
    std::size_t bucket = first_bucket(ends_of(store_, columns_, link));
    while (buckets_[bucket] != ir::nobody) bucket = bucket + 1 < buckets_.size() ? bucket + 1 : 0;
    buckets_[bucket] = static_cast<std::int32_t>(link);
    ++filled_;
}

// It starts a quarter full, and is built again when it is half full.
void PairIndex::build() {
    const std::scoped_lock lock(building_);
    if (is_built_) return;
    buckets_.assign(4 * store_.population(table_) + 4, ir::nobody);
    filled_ = 0;
    for (std::int64_t link = 0; std::cmp_less(link, store_.size(table_)); ++link) {
        if (!store_.is_dead(table_, link)) insert(link);
    }
    is_built_ = true;
}

void PairIndex::add(std::int64_t link) {
    if (is_built_) 2 * filled_ < buckets_.size() ? insert(link) : drop();
}

std::int64_t PairIndex::find(const LinkEnds& ends) {
    if (!is_built_) build();
    const LinkEnds reversed{ends[1], ends[0]};
    for (std::size_t bucket = first_bucket(ends);; bucket = bucket + 1 < buckets_.size() ? bucket + 1 : 0) {
        const std::int64_t link = buckets_[bucket];
        if (link == ir::nobody) return link;
        const LinkEnds found = ends_of(store_, columns_, link);
        const bool matches = found == ends || (!columns_.is_directed && found == reversed);
        if (matches && !store_.is_dead(table_, link)) return link;
    }
}

}  // namespace shoal::world
