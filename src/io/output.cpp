#include "io/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <utility>

namespace shoal::io {
namespace {

namespace fs = std::filesystem;

// A device or a pipe, which takes what it is given and is never replaced.
bool is_stream(const std::string& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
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
    std::error_code ignored;
    if (is_stream(path)) return;
    if (fs::is_directory(path, ignored)) throw write_failure(path, EISDIR);
    const bool exists = fs::exists(path, ignored);
    if (exists && !replace)
        throw InputError(fmt::format("{} already exists; add --force to replace it", path));
    const fs::path folder = fs::absolute(path, ignored).parent_path();
    if (!fs::is_directory(folder, ignored))
        throw OutputError(fmt::format("cannot write {}: there is no folder {}", path, folder.string()));
    if (access(exists ? path.c_str() : folder.c_str(), W_OK) != 0) throw write_failure(path, errno);
}

RowWriter::RowWriter(const std::string& path, const std::string& name)
    : name_(path.empty() ? "the standard output" : path) {
    if (!name.empty()) name_ = name;
    if (path.empty()) return;
    descriptor_ = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor_ < 0) throw write_failure(name_, errno);
}

RowWriter::~RowWriter() {
    if (descriptor_ != STDOUT_FILENO) close(descriptor_);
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

// A link stays, and its target is replaced. The temporary's name is fixed, so that kills leave at most one.
Replacement::Replacement(const std::string& path) : path_(path) {
    if (is_stream(path))
        throw OutputError(
            fmt::format("cannot write {}: this needs a file, and not a device or a pipe", path));
    std::error_code ignored;
    if (fs::is_symlink(path, ignored) && fs::exists(path, ignored)) path_ = fs::canonical(path, ignored);
    temporary_ = fs::path(path_).replace_filename("." + fs::path(path_).filename().string() + ".shoal-tmp");
    unlink(temporary_.c_str());
}

Replacement::~Replacement() {
    unlink(temporary_.c_str());
}

void Replacement::commit() {
    // On the disk first, or a power cut could leave the name with nothing in it.
    const int descriptor = open(temporary_.c_str(), O_WRONLY | O_CLOEXEC);
    const int error = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
    if (descriptor >= 0) close(descriptor);
    if (error != 0 && error != EINVAL) throw write_failure(path_, error);
    if (rename(temporary_.c_str(), path_.c_str()) != 0) throw write_failure(path_, errno);
}

void write_whole(const std::string& path, const std::string& content) {
    const auto write_to = [&](const std::string& file) {
        RowWriter writer(file, path);
        writer.add(content);
        writer.flush();
    };
    if (is_stream(path) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/"))
        return write_to(path);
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
