// Any text as a map of each kind; and as a table of tracked animals, and then as the pets of a run.
#include "base/text.hpp"
#include "fuzz.hpp"
#include "io/maps.hpp"
#include "io/tracks.hpp"
#include "shoal/simulation.hpp"

namespace {

constexpr std::string_view model_text = R"(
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
)";

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    static const Model model = Model::from_source(model_text, "fish.pet", {.reference = true});
    static Simulation simulation(model);
    for (const char* name : {"fuzz.csv", "fuzz.asc", "fuzz.txt"})
        test::try_input(data, size, [&](std::string_view bytes) { io::parse_map(bytes, name); });
    return test::try_input(data, size, [&](std::string_view bytes) {
        const Source file{"fuzz.csv", decode_text(bytes, "fuzz.csv")};
        simulation.replace_pets(io::read_tracks(file, simulation.table("fish"), {"fish"}).pets);
    });
}
