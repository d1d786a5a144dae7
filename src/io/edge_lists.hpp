// Links from an edge list. docs/files.md gives the forms that it may have.
#pragma once

#include <set>

#include "base/source.hpp"
#include "io/column_choices.hpp"
#include "io/pet_finder.hpp"

namespace shoal::io {

struct EdgeList {
    Table links;                     // as Simulation::replace_links() takes them
    std::vector<std::string> notes;  // of what was left out
    std::set<std::string> choices_met;
    bool has_frames = false;  // and `frame` has picked one
};

// `breed` gives the names and types of the fields, and rows of the model's other link breeds are passed over.
// So are those of other frames than `frame`, if the file has frames. Throws InputError with the row and
// column.
EdgeList read_edge_list(const Source& file, const Table& breed, const Declarations& model,
                        const PetFinder& pets, const ColumnChoices& choices = {},
                        std::optional<double> frame = std::nullopt);

}  // namespace shoal::io
