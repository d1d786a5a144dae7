// What a path on the command line really leads to.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace shoal::io {

// Where a chain of links ends, whether or not there is a file there yet.
std::filesystem::path link_target(const std::string& path);

// The open file that /dev/stdout, /dev/fd/3 and their like stand for.
std::optional<int> descriptor_named(const std::string& path);

// A device, a pipe or an open descriptor. It takes what it is given, and is never emptied or replaced.
bool is_stream(const std::string& path);

// Whether an open file still has this name, which another process may have removed or reused. A link does
// not count.
bool is_named(int descriptor, const std::string& path);

// Whether writing to one would spoil the other. Streams can be shared, so two of them never do.
bool are_one_file(const std::string& a, const std::string& b);

}  // namespace shoal::io
