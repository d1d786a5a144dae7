// Where a run takes up its outputs: at their start, or, if it is resumed, after the rows that it has written.
#pragma once

#include "cli/start.hpp"

namespace shoal::cli {

struct Place {
    std::int64_t first_tick = 0;  // of the file; it has a row, whatever --every says
    io::KeptRows kept;
};

struct Places {
    Place rows;
    Place agents;
    Place links;
};

// Of the rows that each output has so far.
struct Fingerprints {
    io::Fingerprint rows;
    io::Fingerprint agents;
    io::Fingerprint links;
};

// Changes no file. Throws InputError if the run would lose what a file holds, unless there is --force.
Places find_places(const Options& options, Started& started, std::int64_t steps, std::int64_t every);

// What a checkpoint says of the outputs, given the rows that they have before its tick.
io::Bookmarks bookmarks_for(const Options& options, const Places& places, const Fingerprints& earlier);

}  // namespace shoal::cli
