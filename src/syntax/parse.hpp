#pragma once

#include "syntax/tree.hpp"

namespace shoal::syntax {

inline constexpr std::size_t most_source_bytes = std::size_t{1} << 20;

// Throws CompileError with every line that does not parse. The tree may be a thousand expressions
// deep, so call this on a deep stack.
Model parse(const Source& source);

// The same, with whatever does not parse left out.
Model parse_despite_mistakes(const Source& source);

// Whether the grammar gives this word a meaning, so that a model cannot declare it.
bool is_keyword(std::string_view word);

}  // namespace shoal::syntax
