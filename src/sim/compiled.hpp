// What a Model holds.
#pragma once

#include <mutex>

#include "backend/backend.hpp"
#include "shoal/model.hpp"

namespace shoal {

struct Model::Compiled {
    Source source;
    CompileOptions options;
    std::unique_ptr<const backend::Backend> backend;
    double compile_ms = 0;

    [[nodiscard]] const ir::Program& program() const { return backend->program(); }

    // Throws CompileError.
    void compile(bool with_walls);

    // The same model, or if it is given wall patches and has no use of its own for them, a version that heeds
    // them. That is compiled when it is first needed.
    static std::shared_ptr<const Compiled> heeding_walls(const std::shared_ptr<const Compiled>& model,
                                                         bool is_given_walls);

private:
    mutable std::once_flag walls_compiled_;
    mutable std::shared_ptr<const Compiled> with_walls_;
};

}  // namespace shoal
