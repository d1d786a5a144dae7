#pragma once

#include <span>
#include <string_view>

namespace shoal {

// A file that the build placed inside the program, named without its folder.
struct EmbeddedFile {
    std::string_view name;
    std::string_view content;
};

}  // namespace shoal
