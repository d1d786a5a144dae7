#include "cli/commands.hpp"
#include "io/output.hpp"

namespace shoal::cli {

void explain(const Options& options) {
    const Model model = load_model(options.model, options);
    io::print(options.show_ir ? model.intermediate_code() : model.explain());
}

}  // namespace shoal::cli
