#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "io/output.hpp"
#include "lab/notices.hpp"
#include "lab/server.hpp"

namespace shoal::cli {
namespace {

// The C library has a call for this only from glibc 2.34 on.
void close_other_files(posix_spawn_file_actions_t& files) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", ignored)) {
        const int descriptor = std::stoi(entry.path().filename());
        if (descriptor > STDERR_FILENO) posix_spawn_file_actions_addclose(&files, descriptor);
    }
}

void open_browser(std::string address) {
    // Without a desktop, xdg-open would start a text browser in this terminal.
    if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
    std::string program = "xdg-open";
    const std::array<char*, 3> words{program.data(), address.data(), nullptr};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    for (const int stream : {0, 1, 2})
        posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    // The browser must neither hold the port, nor end with the lab's Ctrl-C.
    close_other_files(files);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    if (pid_t child = 0; posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ) == 0) {
        std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    }
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
}

}  // namespace

void lab(const Options& options) {
    lab::Settings settings{.model = options.model.empty() ? lab::usual_opening : options.model,
                           .limits = run_options(options),
                           .allowed_origins = options.allowed_origins};
    if (!options.port.empty()) settings.port = whole_number("--port", options.port, 0, UINT16_MAX);
    add_maps(settings.limits, options);
    lab::serve(settings, interrupt_flag(), [&](int port) {
        const std::string address = fmt::format("http://127.0.0.1:{}/", port);
        defer_interrupts();
        note("The lab is open until you press Ctrl-C, at");
        io::print(address + "\n");
        if (!options.no_open) open_browser(address);
    });
    throw Interrupted();
}

}  // namespace shoal::cli
