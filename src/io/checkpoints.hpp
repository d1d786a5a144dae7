// Checkpoints as HDF5 files. docs/files.md gives the format.
#pragma once

#include "io/hdf5.hpp"

namespace shoal::io {

// The file is replaced whole or not at all. Throws OutputError.
void save_checkpoint(const Checkpoint& saved, const std::string& path);

// Throws InputError with the reason.
Checkpoint read_checkpoint(const std::string& path);

// What a checkpoint and a trajectory both say of their run.
void describe_run(const hdf5::Group& file, const std::string& format, const Checkpoint& run);

}  // namespace shoal::io
