// Code as indented text, for tests and `shoal explain --ir`. It shows all that an instruction holds.
#pragma once

#include "ir/program.hpp"

namespace shoal::ir {

struct PrintOptions {
    bool lines = true;  // whether to note where the source line changes
};

// Registers and labels are numbered in order of appearance, so that the text stays the same when other code
// changes. `parameters` are registers that the code is given.
std::string to_text(const Program& program, const Registers& regs, const Block& block,
                    const PrintOptions& options = {}, const Regs& parameters = {});

// The tables, with their fields.
std::string tables_to_text(const Program& program);

std::string_view name_of(Type type);

}  // namespace shoal::ir
