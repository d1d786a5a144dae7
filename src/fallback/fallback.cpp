// Linked in place of a code generator, this runs every model in the interpreter.
#include "interpret/interpret.hpp"

namespace shoal::backend {

std::unique_ptr<const Backend> make_fastest(ir::Program program, int /*lanes*/) {
    return interpret::make_backend(std::move(program));
}

}  // namespace shoal::backend
