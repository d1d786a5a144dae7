// What notices and frames both write.
#pragma once

#include <nlohmann/json.hpp>

#include "shoal/declarations.hpp"

namespace shoal::lab {

inline std::string text_of(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

inline nlohmann::json json_of(const ParamValue& value) {
    return std::visit([](const auto& held) { return nlohmann::json(held); }, value);
}

}  // namespace shoal::lab
