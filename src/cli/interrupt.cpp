#include "cli/interrupt.hpp"

#include <unistd.h>

#include <csignal>
#include <ctime>

namespace shoal::cli {
namespace {

std::atomic<bool> deferring = false;
std::atomic<bool> interrupted = false;
std::atomic<std::time_t> first_asked = 0;

// A wrapper script may pass on a signal that the process also gets directly, so one that comes within a
// second of the first counts as the same.
void on_interrupt(int /*signal*/) {
    const std::time_t now = std::time(nullptr);
    if (!interrupted.exchange(true)) first_asked = now;
    if (!deferring || now > first_asked + 1) _exit(interrupted_status);
}

}  // namespace

void handle_signals() {
    std::signal(SIGINT, on_interrupt);
    std::signal(SIGTERM, on_interrupt);
    // A closed pipe and a file-size limit then come back as errors of write().
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void defer_interrupts() {
    deferring = true;
}

void allow_interrupts() {
    deferring = false;
    if (interrupted) _exit(interrupted_status);
}

const std::atomic<bool>& interrupt_flag() {
    return interrupted;
}

}  // namespace shoal::cli
