// The reference: walks the IR as the checker made it, one agent at a time, and answers each query the plain
// way. It shares no planning and no index with compiled code, so the two can disagree, and tests hold them to
// the same bits.
#pragma once

#include "backend/backend.hpp"

namespace shoal::interpret {

std::unique_ptr<const backend::Backend> make_backend(ir::Program program);

}  // namespace shoal::interpret
