// Lowered IR to LLVM IR, one instruction at a time. It decides nothing.
#pragma once

#include <llvm/IR/Module.h>

#include "lower/lower.hpp"

namespace shoal::codegen {

// The name under which generated code looks for an import.
std::string symbol_of(std::string_view import);

// `vector_bits` is the widest vector that the function may use.
void emit_function(const lower::Function& function, const std::string& name, int vector_bits,
                   llvm::Module& module);

}  // namespace shoal::codegen
