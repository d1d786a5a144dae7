#pragma once

#include <cstdint>

namespace shoal::sweep {

// Who asks for a sweep, and so how a message must spell its options: `--burn-in`, or `burn_in`.
enum class Caller : std::uint8_t { command, python };

}  // namespace shoal::sweep
