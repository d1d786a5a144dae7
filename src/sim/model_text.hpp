// A model's text before it is compiled, from a file or from among the shipped ones.
#pragma once

#include <string>

namespace shoal {

struct ModelText {
    std::string name;  // as messages give it
    std::string bytes;
    bool is_shipped = false;
};

// A file wins over a shipped model of the same name. Throws InputError.
ModelText find_model(const std::string& path_or_name);

}  // namespace shoal
