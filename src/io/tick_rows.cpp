#include "io/tick_rows.hpp"

#include <zlib.h>

#include <charconv>
#include <fstream>

namespace shoal::io {
namespace {

void count_row(Fingerprint& fingerprint, const std::string& row) {
    fingerprint.checksum =
        crc32_z(fingerprint.checksum, reinterpret_cast<const Bytef*>(row.data()), row.size());
    ++fingerprint.rows;
}

}  // namespace

std::optional<KeptRows> TickRows::rows_before(const std::string& path, const std::string& header,
                                              std::int64_t tick) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    std::string row(header.size(), '\0');
    row.resize(file.read(row.data(), std::ssize(row)).gcount());
    if (!header.starts_with(row)) return std::nullopt;
    if (row != header) return KeptRows{};

    KeptRows kept{.lengths = {header.size()}};
    while (std::getline(file, row) && !file.eof()) {
        std::int64_t at = 0;
        // After a power cut, the part that had not reached the disk may hold anything.
        if (std::from_chars(row.data(), row.data() + row.size(), at).ec != std::errc() || at < kept.last_tick)
            break;
        kept.last_tick = at;
        if (at >= tick) continue;
        count_row(kept.fingerprint, row += '\n');
        kept.lengths.front() += row.size();
    }
    return file.bad() ? std::nullopt : std::optional(kept);
}

TickRows::TickRows(const std::string& path, const std::string& header, const KeptRows& kept)
    : writer_(path, "", kept.lengths.empty() ? 0 : kept.lengths.front()), fingerprint_(kept.fingerprint) {
    if (kept.lengths.empty()) writer_.add(header);
}

void TickRows::add(const std::string& row) {
    count_row(fingerprint_, row);
    writer_.add(row);
}

}  // namespace shoal::io
