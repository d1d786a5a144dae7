#include "sweep/locked_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <filesystem>
#include <thread>

#include "base/stopwatch.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"

namespace shoal::sweep {
namespace {

// The ranks of a killed job take a moment to go.
constexpr double lock_patience_ms = 5000;

}  // namespace

LockedFile::LockedFile(std::string path) : path_(std::move(path)) {
    if (std::error_code ignored; std::filesystem::is_other(path_, ignored))
        throw InputError(fmt::format("{} is a device or a pipe; move it out of the way", path_));
    for (const Stopwatch waited; !try_to_take();) {
        if (waited.ms() > lock_patience_ms)
            throw InputError(fmt::format("another sweep is writing {}", path_));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

LockedFile::~LockedFile() {
    close(descriptor_);
}

bool LockedFile::try_to_take() {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw io::write_failure(path_, errno);
    // A file system without locks is let through.
    const bool is_free = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    // The last holder may have removed the file since it was opened here.
    if (is_free && io::is_named(descriptor_, io::link_target(path_))) return true;
    close(descriptor_);
    return false;
}

void LockedFile::clear() {
    if (ftruncate(descriptor_, 0) != 0) throw io::write_failure(path_, errno);
}

void LockedFile::append(const std::string& lines) {
    io::write_lines(descriptor_, lines, path_);
}

void LockedFile::sync() const {
    fdatasync(descriptor_);
}

void LockedFile::remove() const {
    unlink(path_.c_str());
}

}  // namespace shoal::sweep
