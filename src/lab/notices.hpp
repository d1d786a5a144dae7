// What the engine tells a page. docs/lab.md describes the messages.
#pragma once

#include <span>

#include "shoal/simulation.hpp"

namespace shoal::lab {

// A model that a page may open. Only the file named on the command line has a path.
struct Entry {
    std::string name;
    std::string path;
    std::string source;
};

std::string hello_notice(const Entry& opening);
std::string file_notice(const std::string& source);
std::string model_notice(std::int64_t run, bool is_new, const Declarations& declarations);
std::string click_notice(std::int64_t run, std::int64_t tick, double x, double y);
std::string problem_notice(std::int64_t run, const std::exception& error);

struct Moment {
    std::int64_t run = 0;
    std::int64_t tick = 0;
    bool finished = false;
    std::span<const double> rows;  // since the last frame
    std::size_t row_width = 1;
    std::optional<Pet> inspected;
};

// The one binary message.
std::string frame_of(const Scene& scene, const Moment& moment);

}  // namespace shoal::lab
