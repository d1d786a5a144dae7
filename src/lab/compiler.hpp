#pragma once

#include "lab/mailbox.hpp"
#include "lab/notices.hpp"

namespace shoal::lab {

// Waits for a load, and compiles it or tells the page its mistakes. Returns false if the mailbox is closed.
bool compile_next_load(Mailbox& mailbox, const Send& send);

}  // namespace shoal::lab
