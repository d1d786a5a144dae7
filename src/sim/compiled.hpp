#pragma once

#include "backend/backend.hpp"
#include "shoal/model.hpp"

namespace shoal {

struct Model::Compiled {
    Source source;
    std::optional<Topology> topology;
    std::unique_ptr<const backend::Backend> backend;
    double compile_ms = 0;

    [[nodiscard]] const ir::Program& program() const { return backend->program(); }
};

struct ModelText {
    std::string name;  // as messages give it
    std::string bytes;
    bool is_shipped = false;
};

// Throws InputError.
ModelText find_model(const std::string& path_or_name);

// A given value as the type of its param. Throws InputError.
std::pair<int, ParamValue> resolve_param(const Declarations& declarations, const std::string& name,
                                         const ParamValue& given);

}  // namespace shoal
