#pragma once

#include "codegen/machine_code.hpp"
#include "shoal/model.hpp"

namespace shoal {

struct Model::Compiled {
    Source source;
    std::optional<Topology> topology;
    ir::Program checked;
    std::unique_ptr<const plan::Plan> plan;  // these two are null for the reference
    std::unique_ptr<codegen::MachineCode> code;
    double compile_ms = 0;

    [[nodiscard]] const ir::Program& program() const { return plan ? plan->program : checked; }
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
