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
    // Closing alone would leave the lock with any process that has been forked meanwhile.
    flock(descriptor_, LOCK_UN);
    close(descriptor_);
}

bool LockedFile::try_to_take() {
    descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw io::write_failure(path_, errno);
    // A file system without locks is let through.
    const bool is_free = flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
    // The last holder may have removed the file since it was opened here.
    if (is_free && io::is_named(descriptor_, io::link_target(path_))) return true;
    close(descriptor_);
    return false;
}

std::uint64_t LockedFile::size() const {
    return lseek(descriptor_, 0, SEEK_END);
}

std::string LockedFile::read(std::uint64_t start, std::size_t size) const {
    std::string bytes(size, '\0');
    std::size_t done = 0;
    while (done < size) {
        const ssize_t got = pread(descriptor_, &bytes[done], size - done, static_cast<off_t>(start + done));
        if (got == 0) break;
        if (got > 0) {
            done += got;
        } else if (errno != EINTR) {
            throw InputError(
                fmt::format("cannot read {}: {}", path_, std::generic_category().message(errno)));
        }
    }
    bytes.resize(done);
    return bytes;
}

std::string LockedFile::line_at(std::uint64_t start) const {
    std::string line;
    for (std::size_t size = 256;; size *= 2) {
        const std::string piece = read(start + line.size(), size);
        const std::size_t end = piece.find('\n');
        if (end != std::string::npos) return line + piece.substr(0, end + 1);
        line += piece;
        if (piece.size() < size) return line;
    }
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
