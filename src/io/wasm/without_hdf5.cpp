// HDF5 is not built for WebAssembly, so checkpoints and .h5 trajectories are refused.
#include <fmt/format.h>

#include "io/checkpoints.hpp"
#include "io/trajectory_formats.hpp"

namespace shoal::io {
namespace {

InputError needs_hdf5(const std::string& path) {
    return InputError{fmt::format(
        "{} is an HDF5 file, which the WebAssembly build cannot use; the `shoal` command can", path)};
}

}  // namespace

void check_can_hold_hdf5(const std::string& path) {
    throw needs_hdf5(path);
}

void save_checkpoint(const Checkpoint& /*saved*/, const std::string& path, const Bookmarks& /*bookmarks*/) {
    throw needs_hdf5(path);
}

Checkpoint read_checkpoint(const std::string& path) {
    throw needs_hdf5(path);
}

std::optional<Bookmarks> read_bookmarks(const std::string& path) {
    throw needs_hdf5(path);
}

std::string hdf5_trajectory_text(const std::string& path) {
    throw needs_hdf5(path);
}

std::optional<KeptRows> hdf5_rows_before(const std::string& path, const Breeds& /*breeds*/,
                                         std::int64_t /*tick*/) {
    throw needs_hdf5(path);
}

// NOLINTBEGIN(performance-unnecessary-value-param): the native one changes its copy
std::unique_ptr<Trajectory> open_hdf5_trajectory(const std::string& path, const Breeds& /*breeds*/,
                                                 const KeptRows& /*kept*/, Checkpoint /*run*/) {
    throw needs_hdf5(path);
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace shoal::io
