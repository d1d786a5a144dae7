#pragma once

#include <optional>
#include <string_view>

namespace shoal::tracks {

// The frames a second that the comments above a table state, as "# framerate: 25" and "filmed at 30 fps" do.
std::optional<double> frame_rate_in(std::string_view comments);

}  // namespace shoal::tracks
