// The text of a table that is read once and then let go.
#pragma once

#include <memory>

#include "base/source.hpp"

namespace shoal::tracks {

// A large file is copied on one thread, while the other cores wait. So one that is already in UTF-8 is mapped
// instead, and keeps any CRLF.
class MappedTable {
public:
    // Throws InputError.
    explicit MappedTable(const std::string& path);

    [[nodiscard]] SourceView view() const { return {copy_.name, mapping_ ? mapped_ : copy_.text}; }

private:
    std::shared_ptr<void> mapping_;
    std::string_view mapped_;
    Source copy_;
};

}  // namespace shoal::tracks
