// Holds code to ops.def, and to the rules of structured code.
#pragma once

#include <stdexcept>

#include "ir/program.hpp"

namespace shoal::ir {

// A fault of the compiler, and never of the model.
class InvalidCode : public std::logic_error {
public:
    using std::logic_error::logic_error;
};

// Throws InvalidCode, which names the instruction, the rule, and `producer` as the code's source.
void verify(const Program& program, const Registers& regs, const Block& block, Level level,
            std::string_view producer, const Regs& parameters = {});

// Whether the compiler verifies what each of its steps makes. SHOAL_VERIFY turns it on, as the tests do.
bool is_verifying();

}  // namespace shoal::ir
