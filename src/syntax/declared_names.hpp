// The names that a text declares, for an editor to offer. The text need not compile.
#pragma once

#include <cstdint>

#include "base/source.hpp"

namespace shoal::syntax {

struct DeclaredName {
    enum class Kind : std::uint8_t {
        param,
        memory,
        monitor,
        breed,
        link_breed,
        zone_breed,
        field,
        value,
        action,
        def
    };

    std::string name;
    Kind kind = Kind::param;
    std::string owner;  // the breed, or "patches", of a field or an action; or the field of an enum's value
    int line = 0;
    std::string text;  // that line, without its indent or its comment
    std::string help;
};

std::vector<DeclaredName> declared_names(const Source& source);

}  // namespace shoal::syntax
