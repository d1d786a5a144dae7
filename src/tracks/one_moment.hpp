// Pets from a table in which each row is another animal.
#pragma once

#include "tracks/track_table.hpp"

namespace shoal::tracks {

struct Pets {
    Table table;                     // a number that a pet lacks is NaN
    std::vector<std::string> notes;  // of what was left out

    // What the file calls each pet, if it has a column of ids.
    std::optional<std::vector<std::string>> labels;
};

// Throws InputError if the table has several frames, or an animal twice.
Pets read_one_moment(TrackTable& table);

}  // namespace shoal::tracks
