#include <fmt/format.h>

#include "cli/commands.hpp"
#include "io/output.hpp"

namespace shoal::cli {

void models(const Options& options) {
    if (!options.model.empty()) return io::print(shipped_model(options.model).source);
    std::string list;
    for (const ShippedModel& model : shipped_models())
        list += fmt::format("{:<12} {}\n", model.name, model.summary);
    io::print(list);
}

}  // namespace shoal::cli
