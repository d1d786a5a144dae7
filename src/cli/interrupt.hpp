// Ctrl-C. Until there are results to protect, it ends the process at once.
#pragma once

#include <atomic>

namespace shoal::cli {

inline constexpr int interrupted_status = 130;

void handle_signals();

// From now on Ctrl-C only raises the flag, and the command stops where it is safe. A second one still ends
// it.
void defer_interrupts();

// Ends the process if Ctrl-C was pressed meanwhile.
void allow_interrupts();

const std::atomic<bool>& interrupt_flag();

}  // namespace shoal::cli
