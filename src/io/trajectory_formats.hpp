// The two kinds of trajectory, between which `Trajectory` chooses by a file's name.
#pragma once

#include "io/trajectory.hpp"

namespace shoal::io {

// With its columns named as a trajectory names them.
Table pets_of(Simulation& simulation, const std::string& breed);

std::optional<KeptRows> csv_rows_before(const std::string& path, const std::vector<Table>& pets,
                                        std::int64_t tick);
std::unique_ptr<Trajectory> open_csv_trajectory(const std::string& path, const std::vector<Table>& pets,
                                                const KeptRows& kept);

std::optional<KeptRows> hdf5_rows_before(const std::string& path, const std::vector<Table>& pets,
                                         std::int64_t tick);
std::unique_ptr<Trajectory> open_hdf5_trajectory(const std::string& path, const std::vector<Table>& pets,
                                                 const KeptRows& kept, Checkpoint run);

}  // namespace shoal::io
