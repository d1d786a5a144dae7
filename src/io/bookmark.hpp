// How a resumed run finds its place in the files that it was writing.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace shoal::io {

// Some rows from the start of a file, by which that file can be told from another run's.
struct Fingerprint {
    std::uint64_t rows = 0;
    std::uint64_t checksum = 0;

    bool operator==(const Fingerprint&) const = default;
};

// What a checkpoint notes of one output of its run.
struct Bookmark {
    std::string name;  // without its folder
    std::int64_t first_tick = 0;
    Fingerprint earlier;  // of the ticks before the checkpoint's
};

// By option: "out", "agents", "links" or "report".
using Bookmarks = std::map<std::string, Bookmark>;

// The rows of an existing file that come before some tick. A default one keeps nothing.
struct KeptRows {
    Fingerprint fingerprint;
    std::vector<std::uint64_t> lengths;  // the bytes of a CSV file, or the rows of each table of an HDF5 one
    std::int64_t last_tick = -1;         // of the whole file
};

}  // namespace shoal::io
