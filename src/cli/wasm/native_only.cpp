// These commands need threads, sockets, Cairo or JavaScriptCore, none of which WebAssembly has.
#include "cli/commands.hpp"

namespace shoal::cli {
namespace {

InputError is_native_only(const std::string& command) {
    return InputError{"the WebAssembly build has no `" + command + "`; use `shoal " + command + "`"};
}

}  // namespace

void sweep(const Options& /*options*/) {
    throw is_native_only("sweep");
}

void render(const Options& /*options*/) {
    throw is_native_only("render");
}

void lab(const Options& /*options*/) {
    throw is_native_only("lab");
}

void hash(const Options& /*options*/) {
    throw is_native_only("hash");
}

}  // namespace shoal::cli
