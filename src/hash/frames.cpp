#include "hash/frames.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

#include "io/output.hpp"

namespace shoal::hash {
namespace {

constexpr std::string_view closing = "\n]\n";

}  // namespace

FrameFile::FrameFile(std::string path) : path_(std::move(path)) {
    io::write_whole(path_, "[" + std::string(closing));
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) throw io::write_failure(path_, errno);
}

FrameFile::~FrameFile() {
    close(descriptor_);
}

int FrameFile::write_at(off_t place, std::string_view text) const {
    while (!text.empty()) {
        const ssize_t written = pwrite(descriptor_, text.data(), text.size(), place);
        if (written < 0) return errno;
        place += written;
        text.remove_prefix(written);
    }
    return 0;
}

void FrameFile::add(std::string_view frame) {
    off_t place = end_;
    for (const std::string_view part : {std::string_view(end_ > 1 ? ",\n" : "\n"), frame, closing}) {
        if (const int error = write_at(place, part); error != 0) {
            std::ignore = write_at(end_, closing);
            std::ignore = ftruncate(descriptor_, end_ + std::ssize(closing));
            throw io::write_failure(path_, error);
        }
        place += std::ssize(part);
    }
    end_ = place - std::ssize(closing);
}

}  // namespace shoal::hash
