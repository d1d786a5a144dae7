#pragma once

#include "shoal/error.hpp"

namespace shoal {

// A run that passed its memory limit, or that the system refused memory before it got that far.
class OutOfMemory : public RunError {
public:
    using RunError::RunError;
};

}  // namespace shoal
