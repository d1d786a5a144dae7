// Checkpoints as HDF5 files. docs/files.md gives the format.
#pragma once

#include "io/bookmark.hpp"
#include "io/hdf5.hpp"

namespace shoal::io {

// Of any HDF5 file, before the run that is to fill it. Throws OutputError, or InputError without HDF5.
void check_can_hold_hdf5(const std::string& path);

// The file is replaced whole or not at all. Throws OutputError.
void save_checkpoint(const Checkpoint& saved, const std::string& path, const Bookmarks& bookmarks = {});

// These throw InputError with the reason. Shoal 0.1.0 kept no bookmarks, so for its files they are unknown.
Checkpoint read_checkpoint(const std::string& path);
std::optional<Bookmarks> read_bookmarks(const std::string& path);

// What a checkpoint and a trajectory both say of their run.
void describe_run(const hdf5::Group& file, const std::string& format, const Checkpoint& run);
Params read_params(const hdf5::Group& file);

}  // namespace shoal::io
