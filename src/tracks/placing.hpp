// Putting tracked animals into a simulation, although they may lack some of their numbers.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::tracks {

// Those of a table, which must outlive this. An axis with no column is 0.
class Positions {
public:
    explicit Positions(const Table& table);

    [[nodiscard]] Vec at(std::size_t row) const;

private:
    std::array<const double*, 3> axes_{};
};

// For a breed with no field `velocity`. It takes away the velocities, which become any missing headings.
void turn_velocities_into_headings(Table& pets, const Simulation& simulation);

// The columns that have gaps. They are taken out of a table, to be written once its pets are there.
class PartialColumns {
public:
    explicit PartialColumns(Table& pets);

    // A pet keeps the values that it lacks.
    void write(Simulation& simulation);

    [[nodiscard]] std::vector<std::string> notes(const std::string& path) const;

private:
    Table table_;
};

// The edges move a pet that is outside the world, which usually means that the file has other units.
std::vector<std::string> warnings_of_strays(const Table& pets, const Topology& topology,
                                            const std::string& path);

}  // namespace shoal::tracks
