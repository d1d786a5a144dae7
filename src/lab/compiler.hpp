#pragma once

#include "lab/mailbox.hpp"
#include "lab/notices.hpp"

namespace shoal::lab {

// Compiles each load that the mailbox gets, or tells the page its mistakes. Returns when the mailbox is
// closed.
void compile_loads(Mailbox& mailbox, const Send& send);

}  // namespace shoal::lab
