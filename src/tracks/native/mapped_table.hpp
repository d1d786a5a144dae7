// The text of a table that is read once and then let go.
#pragma once

#include <memory>

#include "base/source.hpp"

namespace shoal::tracks {

// To copy a large file into memory takes as long as to parse it. One that needs no decoding is mapped
// instead.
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
