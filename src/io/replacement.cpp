// Replacing a file in one step, so that its name always leads to a whole one.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/text.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"

namespace shoal::io {
namespace {

std::filesystem::path folder_of(const std::filesystem::path& file) {
    return file.has_parent_path() ? file.parent_path() : ".";
}

std::string temporary_for(const std::filesystem::path& file, int number) {
    constexpr std::size_t most_characters = 48;  // which leaves room within the 255 bytes of a name
    const std::string stem = to_utf8(code_points(file.filename().native()).substr(0, most_characters));
    return folder_of(file) /
           fmt::format(".{}{}.shoal-tmp", stem, number > 0 ? fmt::format(".{}", number) : "");
}

// Returns 0, or why not. The lock lasts as long as the descriptor, so that of a killed process is gone.
int try_to_lock(int descriptor) {
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    return fcntl(descriptor, F_OFD_SETLK, &whole) == 0 ? 0 : errno;
}

void remove_if_abandoned(const std::string& temporary) {
    const int descriptor = open(temporary.c_str(), O_RDWR | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return;
    if (try_to_lock(descriptor) == 0 && is_named(descriptor, temporary)) unlink(temporary.c_str());
    close(descriptor);
}

// As one file given to a container is. Only Linux itself can say.
bool is_mount_point([[maybe_unused]] const std::filesystem::path& file) {
#ifdef STATX_ATTR_MOUNT_ROOT
    struct statx about = {};
    return statx(AT_FDCWD, file.c_str(), 0, 0, &about) == 0 &&
           (about.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0;
#else
    return false;
#endif
}

// Why a rename onto the file would fail although its folder can be written, or 0.
int obstacle_to_renaming(const std::filesystem::path& file) {
    struct stat old = {};
    struct stat folder = {};
    if (stat(file.c_str(), &old) != 0 || stat(folder_of(file).c_str(), &folder) != 0) return 0;
    if (is_mount_point(file)) return EBUSY;
    const uid_t user = geteuid();
    const bool is_others = user != 0 && user != old.st_uid && user != folder.st_uid;
    return (folder.st_mode & S_ISVTX) != 0 && is_others ? EPERM : 0;
}

}  // namespace

// A link stays, and its target is replaced. Each writer takes the first temporary name that no living one
// holds, so two runs never share one, and kills do not pile them up.
Replacement::Replacement(const std::string& path) : name_(path), target_(link_target(path)) {
    check_is_no_stream(path);
    const auto refuse = [&](int error) {
        return OutputError(
            fmt::format("cannot write {}: it is made in its folder and then renamed, which fails: {}", path,
                        std::generic_category().message(error)));
    };
    if (const int error = obstacle_to_renaming(target_); error != 0) throw refuse(error);
    // Until it has the old file's permissions, nobody else may read it.
    const mode_t mode = access(target_.c_str(), F_OK) == 0 ? 0600 : 0666;
    for (int number = 0;; ++number) {
        temporary_ = temporary_for(target_, number);
        remove_if_abandoned(temporary_);
        descriptor_ = open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (descriptor_ < 0 && errno == EEXIST) continue;
        if (descriptor_ < 0) throw errno == EACCES ? refuse(errno) : write_failure(path, errno);
        // Another writer may have taken it for abandoned just now. Some file systems have no locks at all.
        if (try_to_lock(descriptor_) != EAGAIN && is_named(descriptor_, temporary_)) return;
        close(descriptor_);
    }
}

Replacement::~Replacement() {
    if (is_named(descriptor_, temporary_)) unlink(temporary_.c_str());
    close(descriptor_);
}

void Replacement::commit() {
    if (struct stat old = {}; stat(target_.c_str(), &old) == 0) {
        // Only root may give a file away, but anyone may keep a group of theirs.
        std::ignore = fchown(descriptor_, geteuid() == 0 ? old.st_uid : static_cast<uid_t>(-1), old.st_gid);
        fchmod(descriptor_, old.st_mode & 0777);
    }
    // The content reaches the disk before the name does, or a power cut could leave the name with nothing in
    // it.
    sync_file(temporary_, name_);
    if (rename(temporary_.c_str(), target_.c_str()) != 0) throw write_failure(name_, errno);
    if (const std::string folder = folder_of(target_); access(folder.c_str(), R_OK) == 0)
        sync_file(folder, name_);
}

}  // namespace shoal::io
