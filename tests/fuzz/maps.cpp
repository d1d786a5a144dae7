// Any bytes as a map, of the kind that they most resemble.
#include "io/maps.hpp"

#include "fuzz.hpp"

namespace {

const char* name_for(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "fuzz.png";
    if (bytes.starts_with('n') || bytes.starts_with('N')) return "fuzz.asc";
    return bytes.find_first_of(",;\t") != std::string_view::npos ? "fuzz.csv" : "fuzz.txt";
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    return test::try_input(data, size, [](std::string_view bytes) { io::parse_map(bytes, name_for(bytes)); });
}
