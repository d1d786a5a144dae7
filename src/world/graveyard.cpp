#include "world/graveyard.hpp"

namespace shoal::world {
namespace {

constexpr std::size_t rows_for_each_dead = 4;    // with more dead than this, they are removed
constexpr std::size_t rows_for_each_lookup = 8;  // the rows that can be moved in the time of one lookup

}  // namespace

void Graveyard::begin_stage(bool picks) {
    if (store_.deaths(table_) > 0) {
        forget_the_buried();
        const std::size_t waste =
            store_.deaths(table_) * rows_for_each_dead + lookups_ * rows_for_each_lookup;
        if (waste > store_.size(table_) || (picks && !can_list_the_dead())) {
            store_.remove_dead(table_);
        } else if (picks) {
            list_the_dead();
        }
    }
    store_.environment()[store_.layout().earlier_deaths(table_)] = store_.deaths(table_);
}

void Graveyard::on_death(std::int64_t slot) {
    forget_the_buried();
    recent_.push_back(static_cast<std::uint32_t>(slot));
}

void Graveyard::forget_the_buried() {
    if (burials_ == store_.burials(table_)) return;
    burials_ = store_.burials(table_);
    recent_.clear();
    listed_ = 0;
    lookups_ = 0;
}

// A block that visits every pet does not report its deaths one by one.
bool Graveyard::can_list_the_dead() const {
    const bool has_room = listed_ == 0 || store_.size(table_) <= rows_.capacity();
    return has_room && listed_ + recent_.size() == store_.deaths(table_);
}

void Graveyard::list_the_dead() {
    if (listed_ == 0) rows_.reset(2 * store_.size(table_));
    for (const std::uint32_t slot : recent_) rows_.add(slot);
    listed_ += recent_.size();
    recent_.clear();
}

}  // namespace shoal::world
