// json_state.json: an array of frames, which is whole after each one.
#pragma once

#include <sys/types.h>

#include <string>

namespace shoal::hash {

class FrameFile {
public:
    // These throw OutputError, and leave the frames so far.
    explicit FrameFile(std::string path);
    void add(std::string_view frame);

    ~FrameFile();
    FrameFile(const FrameFile&) = delete;
    FrameFile& operator=(const FrameFile&) = delete;

private:
    // Returns 0, or why it could not.
    [[nodiscard]] int write_at(off_t place, std::string_view text) const;

    std::string path_;
    int descriptor_;
    off_t end_ = 1;  // where the closing bracket's line starts
};

}  // namespace shoal::hash
