// The table that `shoal run --profile` prints.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::cli {

std::string profile_text(const Profile& profile, const Model& model);

}  // namespace shoal::cli
