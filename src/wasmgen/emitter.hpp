// Lowered IR of one lane to WebAssembly, one instruction at a time. The browser optimises what it writes.
#pragma once

#include "wasmgen/operations.hpp"

namespace shoal::wasmgen {

// The number that the module gives to each import that it calls.
using Imports = std::map<std::string_view, std::uint32_t>;

// The body of an abi::Function.
Body emit_function(const lower::Function& function, const Imports& imports, const Scratch& scratch);

}  // namespace shoal::wasmgen
