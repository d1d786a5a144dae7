#include "sim/sha256.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "base/host.hpp"

namespace shoal {

SHOAL_FROM_HOST(sha256) void hash_on_host(const char* bytes, std::size_t size, unsigned char* hash);

std::string sha256_of(std::string_view bytes) {
    std::array<unsigned char, 32> hash{};
    hash_on_host(bytes.data(), bytes.size(), hash.data());
    return fmt::format("{:02x}", fmt::join(hash, ""));
}

}  // namespace shoal
