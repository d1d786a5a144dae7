#include <fmt/format.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "shoal/model.hpp"

namespace shoal {

std::span<const EmbeddedFile> model_files();

const std::vector<ShippedModel>& shipped_models() {
    static const std::vector<ShippedModel> models = [] {
        std::vector<ShippedModel> all;
        for (const auto& [name, content] : model_files()) {
            // Each starts with a comment line that sums it up.
            const std::string_view summary = trim(content.substr(1, content.find('\n')));
            all.push_back(
                {std::string(name.substr(0, name.rfind('.'))), std::string(summary), std::string(content)});
        }
        return all;
    }();
    return models;
}

const ShippedModel& shipped_model(const std::string& name) {
    std::vector<std::string> names;
    for (const ShippedModel& model : shipped_models()) {
        if (model.name == lowercase(name)) return model;
        names.push_back(model.name);
    }
    throw InputError(
        fmt::format("there is no file or shipped model named `{}`; {}", name, suggest_or_list(name, names)));
}

const char* version() {
    return SHOAL_VERSION;
}

}  // namespace shoal
