#include "world/profiler.hpp"

#include <utility>

namespace shoal::world {

void Profiler::begin_section(ir::Section section) {
    section_ = section;
    switch_to(0, Work::running);
}

void Profiler::switch_to(int line, Work work) {
    end_section();
    if (line == 0) work = Work::running;  // what lies outside any block is one entry
    const auto [entry, is_new] = entries_.try_emplace({section_, line, work});
    if (is_new) entry->second = {std::string(ir::name_of(section_)), line, work};
    current_ = &entry->second;
}

void Profiler::end_section() {
    const double now = stopwatch_.ms();
    const double elapsed = now - std::exchange(last_ms_, now);
    const double shared = threads_.shared_ms() - std::exchange(last_shared_ms_, threads_.shared_ms());
    if (current_ == nullptr) return;
    current_->ms += elapsed;
    current_->one_thread_ms += elapsed - shared;
    current_ = nullptr;
}

Profile Profiler::profile() const {
    Profile all;
    for (const auto& [place, entry] : entries_) all.push_back(entry);
    return all;
}

}  // namespace shoal::world
