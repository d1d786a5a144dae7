// A CSV file whose rows start with their tick, so that a resumed run can go on with it.
#pragma once

#include <optional>

#include "io/bookmark.hpp"
#include "io/output.hpp"

namespace shoal::io {

class TickRows {
public:
    // Nothing if the file has another header, or rows of another kind. A torn last row does not count.
    static std::optional<KeptRows> rows_before(const std::string& path, const std::string& header,
                                               std::int64_t tick);

    // Cuts the file back to the rows that are kept. An empty path is the standard output.
    TickRows(const std::string& path, const std::string& header, const KeptRows& kept);

    void add(const std::string& row);
    [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }

    [[nodiscard]] std::size_t waiting() const { return writer_.waiting(); }
    void flush() { writer_.flush(); }
    void sync() { writer_.sync(); }

private:
    RowWriter writer_;
    Fingerprint fingerprint_;
};

}  // namespace shoal::io
