// What goes to stderr while a command works.
#pragma once

#include <cstdint>
#include <string>

#include "base/stopwatch.hpp"

namespace shoal::cli {

void note(const std::string& text);

// Drawn only on a terminal, and only once the work has taken a moment.
class ProgressBar {
public:
    ProgressBar(std::string unit, std::uint64_t total, std::uint64_t done_before = 0);
    ~ProgressBar() { erase(); }
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    void show(std::uint64_t done);

    // Call this before writing anything else to the terminal.
    void erase();

private:
    std::string unit_;
    std::uint64_t total_;
    std::uint64_t done_before_;
    bool on_terminal_;
    bool visible_ = false;
    Stopwatch stopwatch_;
    Stopwatch since_shown_;
};

}  // namespace shoal::cli
