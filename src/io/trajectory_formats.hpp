// The two kinds of trajectory, between which `Trajectory` chooses by a file's name.
#pragma once

#include "io/trajectory.hpp"

namespace shoal::io {

// The breeds that a trajectory holds, as they are now.
struct Breeds {
    Trajectory::Of subject;
    std::vector<Table> tables;
};

// With its columns named as a trajectory names them.
Table trajectory_table(Simulation& simulation, const std::string& breed);

std::optional<KeptRows> csv_rows_before(const std::string& path, const std::vector<Table>& breeds,
                                        std::int64_t tick);
std::unique_ptr<Trajectory> open_csv_trajectory(const std::string& path, const std::vector<Table>& breeds,
                                                const KeptRows& kept);

std::optional<KeptRows> hdf5_rows_before(const std::string& path, const Breeds& breeds, std::int64_t tick);
std::unique_ptr<Trajectory> open_hdf5_trajectory(const std::string& path, const Breeds& breeds,
                                                 const KeptRows& kept, Checkpoint run);

}  // namespace shoal::io
