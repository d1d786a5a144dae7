#include "io/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <utility>

#include "io/paths.hpp"

namespace shoal::io {
namespace {

namespace fs = std::filesystem;

std::string name_in_messages(const std::string& path) {
    return path.empty() || path == "/dev/stdout" ? "the standard output" : path;
}

void sync_descriptor(int descriptor, const std::string& name) {
    // Pipes, and folders on some file systems, cannot be synced.
    if (fsync(descriptor) != 0 && errno != EINVAL && errno != EROFS) throw write_failure(name, errno);
}

}  // namespace

OutputError write_failure(const std::string& name, int error) {
    return OutputError{fmt::format("cannot write {}: {}", name, std::generic_category().message(error))};
}

void check_room(const std::string& path, std::size_t bytes) {
    std::error_code error;
    const fs::space_info space = fs::space(path, error);
    if (!error && (geteuid() == 0 ? space.free : space.available) < bytes) throw write_failure(path, ENOSPC);
    const std::uintmax_t size = fs::file_size(path, error);
    if (rlimit limit{}; !error && getrlimit(RLIMIT_FSIZE, &limit) == 0 && size + bytes > limit.rlim_cur)
        throw write_failure(path, EFBIG);
}

void check_can_write(const std::string& path, bool replace) {
    if (const std::optional<int> descriptor = descriptor_named(path)) {
        const int flags = fcntl(*descriptor, F_GETFL);
        if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY)
            throw OutputError(fmt::format("cannot write {}: it is closed", name_in_messages(path)));
        return;
    }
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) throw write_failure(path, error.value());
    if (fs::is_directory(status)) throw write_failure(path, EISDIR);
    if (fs::is_regular_file(status) && !replace)
        throw InputError(fmt::format("{} already exists; add --force to replace it", path));
    const fs::path folder = fs::absolute(link_target(path), error).parent_path();
    if (!fs::is_directory(folder, error))
        throw OutputError(fmt::format("cannot write {}: there is no folder {}", path, folder.string()));
    if (access(fs::exists(status) ? path.c_str() : folder.c_str(), W_OK) != 0)
        throw write_failure(path, errno);
}

void check_is_no_stream(const std::string& path) {
    if (is_stream(path))
        throw OutputError(
            fmt::format("cannot write {}: this needs a file, and not a device or a pipe", path));
}

void sync_file(const std::string& path, const std::string& name) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"), &std::fclose);
    if (!file) throw write_failure(name, errno);
    sync_descriptor(fileno(file.get()), name);
}

RowWriter::RowWriter(const std::string& path, const std::string& name, std::uint64_t kept_bytes)
    : name_(name.empty() ? name_in_messages(path) : name) {
    if (const std::optional<int> open_already = path.empty() ? STDOUT_FILENO : descriptor_named(path)) {
        descriptor_ = *open_already;
        return;
    }
    if (kept_bytes > 0 && truncate(path.c_str(), static_cast<off_t>(kept_bytes)) != 0)
        throw write_failure(name_, errno);
    descriptor_ =
        open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | (kept_bytes > 0 ? O_APPEND : O_TRUNC), 0666);
    if (descriptor_ < 0) throw write_failure(name_, errno);
    owns_descriptor_ = true;
}

RowWriter::~RowWriter() {
    if (owns_descriptor_) close(descriptor_);
}

void RowWriter::sync() {
    flush();
    sync_descriptor(descriptor_, name_);
}

void RowWriter::flush() {
    write_lines(descriptor_, std::exchange(waiting_, {}), name_);
}

void write_lines(int descriptor, std::string_view lines, const std::string& name) {
    for (std::size_t done = 0; done < lines.size();) {
        const ssize_t written = write(descriptor, lines.data() + done, lines.size() - done);
        if (written >= 0) {
            done += written;
            continue;
        }
        const int error = errno;
        if (error == EINTR) continue;
        if (error == EPIPE) throw ReaderLeft();
        const std::size_t torn = done - (lines.substr(0, done).rfind('\n') + 1);
        if (torn > 0)
            std::ignore = ftruncate(descriptor, lseek(descriptor, 0, SEEK_CUR) - static_cast<off_t>(torn));
        throw write_failure(name, error);
    }
}

void write_whole(const std::string& path, const std::string& content) {
    const auto write_to = [&](const std::string& file) {
        RowWriter writer(file, path);
        writer.add(content);
        writer.flush();
    };
    if (is_stream(path)) return write_to(path);
    Replacement replacement(path);
    write_to(replacement.temporary());
    replacement.commit();
}

void print(const std::string& text) {
    RowWriter writer("");
    writer.add(text);
    writer.flush();
}

}  // namespace shoal::io
