// The options --load, --replay, --frame and --column.
#pragma once

#include "cli/commands.hpp"
#include "tracks/loader.hpp"

namespace shoal::cli {

// It reads the files, but parses none yet. It is null if there are none. Throws InputError.
std::shared_ptr<const tracks::Loader> loader_for(const Options& options, const Declarations& model,
                                                 int threads);

// A replay goes on to its last frame, unless --steps ends it sooner.
std::int64_t last_tick_of(const Options& options, const std::optional<tracks::Playback>& playback);

}  // namespace shoal::cli
