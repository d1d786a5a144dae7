// Every pet's fields through a run, as CSV or HDF5. docs/files.md gives the formats.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::io {

class Trajectory {
public:
    // Throws InputError unless the name ends in .csv, .h5 or .hdf5.
    static void check_name(const std::string& path);

    // These throw OutputError, and leave the file whole up to some tick.
    static std::unique_ptr<Trajectory> create(const std::string& path, const Model& model,
                                              Simulation& simulation);
    virtual void add(Simulation& simulation) = 0;
    virtual void flush() = 0;

    virtual ~Trajectory() = default;
};

}  // namespace shoal::io
