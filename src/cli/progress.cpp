#include "cli/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace shoal::cli {
namespace {

std::string duration_text(double seconds) {
    if (seconds < 90) return fmt::format("{:.0f} s", seconds);
    return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

int terminal_width() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void note(const std::string& text) {
    std::fputs((text + '\n').c_str(), stderr);
}

ProgressBar::ProgressBar(std::string unit, std::uint64_t total, std::uint64_t done_before)
    : unit_(std::move(unit)),
      total_(total),
      done_before_(done_before),
      on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::uint64_t done) {
    constexpr double patience_ms = 300;
    if (!on_terminal_ || done <= done_before_ || stopwatch_.ms() < patience_ms) return;
    if (visible_ && since_shown_.ms() < 50) return;
    since_shown_ = {};
    const double seconds_each = stopwatch_.ms() / 1000 / static_cast<double>(done - done_before_);
    const double share = static_cast<double>(done) / static_cast<double>(total_);
    const std::string figures = fmt::format(" {} {}/{}, {} left", unit_, done, total_,
                                            duration_text(seconds_each * static_cast<double>(total_ - done)));
    const int room = terminal_width() - 1;
    const int width = std::clamp(room - static_cast<int>(figures.size()) - 2, 0, 30);
    const std::string bar = fmt::format(
        "[{:<{}}]{}", std::string(static_cast<std::size_t>(share * width), '#'), std::max(width, 1), figures);
    std::fputs(fmt::format("\r{}\x1b[K", bar.substr(0, room)).c_str(), stderr);
    visible_ = true;
}

void ProgressBar::erase() {
    if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace shoal::cli
