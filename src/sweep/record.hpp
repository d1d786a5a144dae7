// The JSON that says which sweep a journal, or a file of results, is of. docs/files.md gives the format.
#pragma once

#include <nlohmann/json.hpp>

#include "sweep/caller.hpp"
#include "sweep/design.hpp"

namespace shoal::sweep {

using Record = nlohmann::ordered_json;

inline constexpr int latest_format_version = 3;

Record record_of(const Design& design);

// What the first has that makes it another sweep, to follow the word "with"; or nothing. Throws
// Record::exception if it lacks what a record has.
std::string difference(const Record& begun, const Record& now, Caller caller);

}  // namespace shoal::sweep
