#include "base/embedded.hpp"
#include "cli/commands.hpp"
#include "io/output.hpp"

namespace shoal {
std::span<const EmbeddedFile> completion_files();
}

namespace shoal::cli {

void completion(const Options& /*options*/) {
    io::print(std::string(completion_files().front().content));
}

}  // namespace shoal::cli
