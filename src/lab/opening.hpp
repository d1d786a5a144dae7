// The model that the lab opens on. If that is a file, it is the only one that the lab ever reads.
#pragma once

#include <filesystem>

#include "lab/notices.hpp"

namespace shoal::lab {

class Opening {
public:
    // Throws InputError if there is no such file or shipped model. A file need not compile.
    explicit Opening(const std::string& path_or_name);

    [[nodiscard]] const Entry& entry() const { return entry_; }

    // Says whether the file has been saved with new text.
    bool refresh();

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    Entry entry_;
    Stamp seen_;
    Stamp read_;
};

}  // namespace shoal::lab
