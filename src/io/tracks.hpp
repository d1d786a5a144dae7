// Pets from a table that a tracker or a spreadsheet has saved.
#pragma once

#include "base/source.hpp"
#include "shoal/checkpoint.hpp"

namespace shoal::io {

struct Tracks {
    Table pets;
    std::vector<std::string> notes;  // of what was left out
    std::optional<std::vector<std::string>>
        labels;  // what the file calls each pet, if it has a column of ids
};

// `breed` gives the names and types of the fields, and rows of the model's other breeds are passed over.
// Throws InputError with the row and column.
Tracks read_tracks(const Source& file, const Table& breed, const std::vector<std::string>& all_breeds);

}  // namespace shoal::io
