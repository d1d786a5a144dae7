// Where a table of pets or links starts in its text, and what its columns are called.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace shoal::io {

// A place is that of a cell in its row, from 0.
struct TableHeader {
    char delimiter = ',';
    std::size_t row = 0;  // from 1; 0 if the names are not from the text
    std::vector<std::string> names;
    std::vector<std::string> units;  // for each name, if there is a row of them

    std::size_t body = 0;        // reading may start at this offset in the text
    std::size_t rows_above = 0;  // the rows before that offset
    bool has_comments = false;   // lines that start with `#` may come among the rows

    // A wide table has a row for each frame, with columns for each animal. It is read as if each animal had a
    // row of its own, with the columns of `names`.
    struct Animal {
        std::string id;                                   // the cell of the second column
        std::vector<std::optional<std::size_t>> sources;  // for each name, the place in the wide row
    };
    std::vector<Animal> animals;
    std::vector<std::string> wide_names;

    // With the unit that the row of units gives it.
    [[nodiscard]] std::string full_name(std::size_t place) const {
        return place < units.size() ? names[place] + ' ' + units[place] : names[place];
    }
};

}  // namespace shoal::io
