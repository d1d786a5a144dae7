// The values of a varied param.
#pragma once

#include "shoal/model.hpp"

namespace shoal::sweep {

struct Varied {
    std::string name;
    std::vector<ParamValue> values;
};

// `name=a,b,c` or `name=lo..hi:step`. Throws InputError.
Varied parse_varied(const std::string& text, const Model& model);

}  // namespace shoal::sweep
