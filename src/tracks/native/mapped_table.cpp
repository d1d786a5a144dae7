#include "tracks/native/mapped_table.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstdio>
#include <filesystem>

#include "base/text.hpp"
#include "tracks/row_scan.hpp"
#include "tracks/track_table.hpp"

namespace shoal::tracks {
namespace {

// Null if it cannot be mapped, which the ordinary reading then explains.
std::shared_ptr<void> map_file(const std::string& path, std::size_t size) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
    void* start = file ? mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0) : MAP_FAILED;
    if (start == MAP_FAILED) return nullptr;
    return {start, [size](void* mapped) { munmap(mapped, size); }};
}

// It is judged in pieces of whole lines, each while it is in the cache.
bool is_all_plain(std::string_view text) {
    std::atomic<bool> is_plain = true;
    const std::vector<std::string_view> pieces = pieces_of(text);
    Threads().parallel_for(pieces.size(), [&](std::size_t piece, int) {
        if (is_plain && !is_plain_text(pieces[piece])) is_plain = false;
    });
    return is_plain;
}

}  // namespace

MappedTable::MappedTable(const std::string& path) : copy_{path} {
    constexpr std::size_t fewest_bytes = std::size_t{32} << 20;
    std::error_code is_no_file;
    const std::size_t size = std::filesystem::file_size(path, is_no_file);
    if (!is_no_file && size >= fewest_bytes && size <= most_table_bytes) mapping_ = map_file(path, size);
    if (mapping_) {
        mapped_ = without_byte_order_marks({static_cast<const char*>(mapping_.get()), size});
        if (is_all_plain(mapped_)) return;
        mapping_.reset();
    }
    copy_ = read_table_file(path);
}

}  // namespace shoal::tracks
