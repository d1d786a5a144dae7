#include "runner/undo_log.hpp"

#include <unordered_set>

namespace shoal::runner {
namespace {

constexpr std::size_t first_capacity = 1024;
constexpr std::size_t most_to_keep_whole = std::size_t{1} << 18;

}  // namespace

// A long loop may write one word again and again, and only the first of those matters.
void UndoLog::extend() {
    if (places_.size() >= most_to_keep_whole) drop_repeats();
    places_.resize(std::max({places_.size(), first_capacity, 4 * static_cast<std::size_t>(view_.size)}));
    words_.resize(places_.size());
    view_ = {places_.data(), words_.data(), view_.size, std::ssize(places_)};
}

void UndoLog::drop_repeats() {
    std::unordered_set<ir::Word> seen;
    std::int64_t kept = 0;
    for (std::int64_t n = 0; n < view_.size; ++n) {
        if (places_[n] == 0 || !seen.insert(places_[n]).second) continue;
        places_[kept] = places_[n];
        words_[kept++] = words_[n];
    }
    view_.size = kept;
}

void UndoLog::undo() {
    while (view_.size > 0) {
        --view_.size;
        if (auto* place = abi::address_in<ir::Word>(places_[view_.size])) *place = words_[view_.size];
    }
}

}  // namespace shoal::runner
