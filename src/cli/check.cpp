#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/output.hpp"

namespace shoal::cli {

void check(const Options& options) {
    std::size_t refused = 0;
    for (const std::string& model : options.models) {
        try {
            load_model(model, options);
            io::print(model + ": ok\n");
        } catch (const InputError& error) {
            if (options.models.size() == 1) throw;
            note(std::string(error.what()) + '\n');
            ++refused;
        }
    }
    if (refused > 0)
        throw InputError(fmt::format("{} of {} models did not compile", refused, options.models.size()));
}

}  // namespace shoal::cli
