// The lab's web server, on the loopback address only.
#pragma once

#include <functional>

#include "shoal/simulation.hpp"

namespace shoal::lab {

inline constexpr int most_sessions = 8;

struct Settings {
    std::string model;
    std::optional<std::uint16_t> port;  // 0 is any that is free
    RunOptions limits;                  // the threads, the maps, and the memory of each tab
    std::vector<std::string> allowed_origins;
};

// Calls on_ready(port) once it is listening, and serves until `stop` is raised. Throws InputError.
void serve(const Settings& settings, const std::atomic<bool>& stop, const std::function<void(int)>& on_ready);

}  // namespace shoal::lab
