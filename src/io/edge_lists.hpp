// Links from an edge list. docs/files.md gives the forms that it may have.
#pragma once

#include "base/source.hpp"
#include "io/pet_finder.hpp"

namespace shoal::io {

struct EdgeList {
    Table links;                     // as Simulation::replace_links() takes them
    std::vector<std::string> notes;  // of what was left out
};

// `breed` gives the names and types of the fields, and rows of the model's other link breeds are passed over.
// Throws InputError with the row and column.
EdgeList read_edge_list(const Source& file, const Table& breed, const Declarations& model,
                        const PetFinder& pets);

}  // namespace shoal::io
