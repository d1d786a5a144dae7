// One agent, as people read it.
#pragma once

#include <optional>

#include "shoal/declarations.hpp"
#include "shoal/topology.hpp"

#pragma GCC visibility push(default)
namespace shoal {

/// One of a pet's links.
struct PetLink {
    enum class Way : std::uint8_t { undirected, out, in };

    std::string breed;
    std::int64_t id = 0;
    std::int64_t other_end = 0;  ///< the id of that pet
    Way way = Way::undirected;
};

struct Pet {
    std::int64_t id = 0;
    std::string breed;
    Vec position{};
    std::vector<std::pair<std::string, ParamValue>> fields;  ///< an enum, a reference or a list is in words
    std::vector<PetLink> links;                              ///< breed by breed, and in order of id
};

/// Which agent to inspect.
struct Subject {
    enum class Kind : std::uint8_t { pet, link, patch, zone };

    Kind kind = Kind::pet;
    std::int64_t id = 0;  ///< of a pet or a link, which are numbered apart
    Vec point{};          ///< anywhere on a patch or in a zone
    std::string breed;    ///< of a zone
};

struct Inspection {
    struct Relative {
        std::string breed;
        std::int64_t id = 0;
        Subject subject;
    };

    static constexpr std::size_t most_pets_listed = 8;

    /// Any kind of agent is told of as a pet is. A link, a patch or a zone has its middle for a position.
    Pet agent;

    /// The corners of a patch or a zone; or the ends of a link, by the shortest way.
    std::optional<std::array<Vec, 2>> extent;

    /// A link's ends. For anything else, the patch and the zones that it is in, and a patch's first pets.
    std::vector<Relative> related;
};

}  // namespace shoal
#pragma GCC visibility pop
