// The adjacencies that a model needs, and the instructions that read them.
#pragma once

#include "check/foundations/part.hpp"

namespace shoal::check {

using ir::AdjacencyId;
using Way = ir::Adjacency::Way;

class Links : Part {
public:
    explicit Links(const Foundations& foundations) : Part(foundations) {}

    // Those that between them hold a breed's links in that direction, each once. For an undirected breed, the
    // direction makes no difference.
    std::vector<AdjacencyId> adjacencies(TableId links, TableId owner, Way way);

    // The same for every breed.
    std::vector<AdjacencyId> adjacencies(TableId links, Way way);

    // A pet's links in one adjacency.
    struct Run {
        AdjacencyId adjacency;
        Reg pet;
        Reg handle;
        Reg count;  // an integer
    };
    struct Entry {
        Agent link;
        Agent other;
    };

    // These must be in a stage.
    Run run_of(AdjacencyId adjacency, Reg pet);
    Entry at(const Run& run, Reg place);

    // The link from a pet to another, or nobody.
    Reg find(AdjacencyId adjacency, Reg pet, Reg other);
    Reg find(TableId links, const Agent& pet, const Agent& other, Way way);

    // Whether a pet may have the same neighbour by two of its links.
    [[nodiscard]] bool may_repeat(AdjacencyId adjacency) const;

private:
    AdjacencyId find_or_add(ir::Adjacency wanted);
};

}  // namespace shoal::check
