// The two kinds of trajectory, between which `Trajectory` chooses by a file's name.
#pragma once

#include "io/trajectory.hpp"

namespace shoal::io {

inline constexpr std::int64_t first_trajectory_version = 1;
inline constexpr std::int64_t trajectory_version_with_lists = 2;
inline constexpr std::int64_t trajectory_version_of_links = 3;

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

// The text of a .csv trajectory. Each table's first column holds the ticks of its rows. A tick with no rows
// gets one with no position, so that it still counts as recorded.
std::string csv_trajectory_text(std::vector<Table> breeds, const std::vector<double>& ticks);

// The same text, for an .h5 trajectory of pets. Throws InputError.
std::string hdf5_trajectory_text(const std::string& path);

std::optional<KeptRows> hdf5_rows_before(const std::string& path, const Breeds& breeds, std::int64_t tick);
std::unique_ptr<Trajectory> open_hdf5_trajectory(const std::string& path, const Breeds& breeds,
                                                 const KeptRows& kept, Checkpoint run);

}  // namespace shoal::io
