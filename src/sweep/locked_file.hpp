#pragma once

#include <cstdint>
#include <string>

namespace shoal::sweep {

// A file that one sweep at a time may read and add to. It is made if there is none.
class LockedFile {
public:
    // Waits a little for another holder. Throws InputError or OutputError.
    explicit LockedFile(std::string path);
    ~LockedFile();
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }

    [[nodiscard]] std::uint64_t size() const;

    // These two give less at the end of the file, and throw InputError. A line has its newline.
    [[nodiscard]] std::string read(std::uint64_t start, std::size_t size) const;
    [[nodiscard]] std::string line_at(std::uint64_t start) const;

    // These two throw OutputError.
    void clear();
    void append(const std::string& lines);

    void sync() const;
    void remove() const;

private:
    bool try_to_take();

    std::string path_;
    int descriptor_ = -1;
};

}  // namespace shoal::sweep
