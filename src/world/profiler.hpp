// Adds up the time between one change of work and the next.
#pragma once

#include <map>

#include "base/stopwatch.hpp"
#include "base/threads.hpp"
#include "ir/program.hpp"
#include "shoal/profile.hpp"

namespace shoal::world {

class Profiler {
public:
    explicit Profiler(const Threads& threads) : threads_(threads) {}

    void begin_section(ir::Section section);
    void switch_to(int line, Work work);
    void end_section();

    [[nodiscard]] Profile profile() const;

private:
    const Threads& threads_;
    std::map<std::tuple<ir::Section, int, Work>, ProfileEntry> entries_;
    ir::Section section_{};
    ProfileEntry* current_ = nullptr;
    Stopwatch stopwatch_;
    double last_ms_ = 0;
    double last_shared_ms_ = 0;
};

}  // namespace shoal::world
