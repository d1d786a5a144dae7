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

struct ModelText {
    std::string name;  // as messages give it
    std::string bytes;
    bool is_shipped = false;
};

// Throws InputError.
ModelText find_model(const std::string& path_or_name);

// Its place among the model's buttons. Throws InputError.
int resolve_button(const Declarations& declarations, const std::string& name);

// A given value as the type of its param. Throws InputError.
std::pair<int, ParamValue> resolve_param(const Declarations& declarations, const std::string& name,
                                         const ParamValue& given);

}  // namespace shoal
