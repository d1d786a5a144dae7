// The model that the targets for tables fill.
#pragma once

#include "shoal/simulation.hpp"

namespace shoal::test {

inline const Model& pond() {
    constexpr std::string_view text = R"(
world:
  size: 100, 100
  topology: torus
pets:
  fish:
    velocity: vector
    energy: number
    hungry: boolean
    mood: calm | alarmed
    leader: fish
links:
  link friends between fish:
    weight: number
    meetings: list of number
setup:
  create fish 10
)";
    static const Model model = Model::from_source(text, "pond.pet", {.reference = true});
    return model;
}

}  // namespace shoal::test
