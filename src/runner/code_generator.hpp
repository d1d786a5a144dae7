// A back end that compiles is a code generator, and this folder does the rest: it plans, lowers and runs.
#pragma once

#include "abi/abi.hpp"
#include "backend/backend.hpp"
#include "lower/lower.hpp"

namespace shoal::runner {

class CodeGenerator {
public:
    virtual ~CodeGenerator() = default;

    // `lanes` is what the user has asked for, or 0.
    [[nodiscard]] virtual plan::Target target(int lanes) const = 0;

    // The module's functions in order, which last as long as the generator. Threads may call it side by side.
    virtual std::vector<abi::Function> generate(const lower::Module& module) = 0;
};

// The runtime's functions, by the names that lowered code calls them.
const std::map<std::string_view, abi::Import>& imports();

std::unique_ptr<const backend::Backend> make_backend(ir::Program program,
                                                     std::unique_ptr<CodeGenerator> generator, int lanes);

}  // namespace shoal::runner
