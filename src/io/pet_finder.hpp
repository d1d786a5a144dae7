// Which pet an edge list means by an id.
#pragma once

#include <unordered_map>

#include "shoal/simulation.hpp"

namespace shoal::io {

// The `id` column of the file that a breed was loaded from.
struct FileLabels {
    std::string path;
    std::vector<std::string> labels;  // of its pets, in id order
};

using PetLabels = std::map<std::string, FileLabels>;  // by breed

// A breed that has labels is known by those alone, and any other by its pets' own ids.
class PetFinder {
public:
    struct Match {
        const std::string* breed;
        double id;
    };

    PetFinder(Simulation& simulation, const PetLabels& labels);

    // All the pets of those breeds that go by it. A whole number may be written in any way, such as `3.0`.
    [[nodiscard]] std::vector<Match> find(std::string_view label,
                                          const std::vector<std::string>& breeds) const;

    // Why none of those breeds goes by it.
    [[nodiscard]] std::string why_not_found(std::string_view label,
                                            const std::vector<std::string>& breeds) const;

    [[nodiscard]] bool has_label_that_starts_with(char character) const;

private:
    struct Breed {
        std::vector<double> ids;
        std::string path;  // of its labels, if it has any
        std::unordered_multimap<std::string, double> by_label;
        std::unordered_multimap<double, double> by_number;  // of the labels that are whole numbers

        [[nodiscard]] std::vector<double> ids_for(std::string_view label) const;
    };

    [[nodiscard]] std::string source_of_ids(const std::string& name) const;

    std::map<std::string, Breed> breeds_;
};

}  // namespace shoal::io
