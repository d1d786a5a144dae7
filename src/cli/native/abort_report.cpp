#include "cli/abort_report.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <string>

namespace shoal::cli {
namespace {

// Made beforehand, since a signal's handler may not allocate.
std::string abort_message;

void on_abort(int /*signal*/) {
    std::ignore = write(STDERR_FILENO, abort_message.data(), abort_message.size());
    _exit(1);
}

// The options of `ulimit` that are in force, such as " -v 4000000".
std::string memory_ulimits() {
    std::string options;
    for (const auto& [resource, letter] : {std::pair{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
            options += fmt::format(" -{} {}", letter, limit.rlim_cur / 1024);
    }
    return options;
}

}  // namespace

void explain_javascript_aborts() {
    const std::string options = memory_ulimits();
    if (options.empty()) return;
    abort_message = fmt::format(
        "shoal: JavaScriptCore gave up, most likely for want of memory under `ulimit{}`\n"
        "It reserves about 6 GB of address space as it starts, so the limit must be 6000000 and what the "
        "agents need besides.\n",
        options);
    // It has three ways of giving up.
    for (const int signal : {SIGABRT, SIGILL, SIGTRAP}) std::signal(signal, on_abort);
}

}  // namespace shoal::cli
