#include "io/modules.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <filesystem>

#include "shoal/error.hpp"

namespace shoal::io {

void* load_function(const std::string& module, const char* name, const std::string& purpose) {
    // Otherwise the Python package could pick up a module of some other Shoal that is installed.
    if (std::string_view(SHOAL_MODULES).find(module) == std::string_view::npos) {
        throw InputError(fmt::format("this build of Shoal cannot {}; the Debian package can", purpose));
    }
    const std::filesystem::path prefix =
        std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
    // Open MPI's own plug-ins look for its symbols globally.
    void* library =
        dlopen((prefix / "lib" / "shoal" / ("shoal_" + module + ".so")).c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* function = library != nullptr ? dlsym(library, name) : nullptr;
    if (function == nullptr) throw InputError(fmt::format("cannot {}: {}", purpose, dlerror()));
    return function;
}

}  // namespace shoal::io
