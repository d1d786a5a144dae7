// A section's functions as one WebAssembly module. It imports the engine's memory as `engine.memory`, and
// each function of the runtime by its place in the engine's table. It exports its own functions by number.
#pragma once

#include <span>

#include "lower/lower.hpp"
#include "wasmgen/encoding.hpp"

namespace shoal::wasmgen {

// How many words of memory the module needs for its own.
std::size_t scratch_words(const lower::Module& lowered);

// Those words must start as zero, and last as long as the module.
Bytes write_module(const lower::Module& lowered, std::span<ir::Word> scratch);

}  // namespace shoal::wasmgen
