// What the fuzz targets share. A target may refuse its input; anything else that it throws is a finding.
#pragma once

#include <cstdint>
#include <string_view>

#include "shoal/error.hpp"

namespace shoal::test {

template <class Read>
int try_input(const std::uint8_t* data, std::size_t size, Read read) {
    try {
        read(std::string_view(reinterpret_cast<const char*>(data), size));
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}

}  // namespace shoal::test
