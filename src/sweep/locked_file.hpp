#pragma once

#include <string>

namespace shoal::sweep {

// A file that one sweep at a time may add to. It is made if there is none.
class LockedFile {
public:
    // Waits a little for another holder. Throws InputError or OutputError.
    explicit LockedFile(std::string path);
    ~LockedFile();
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;

    [[nodiscard]] const std::string& path() const { return path_; }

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
