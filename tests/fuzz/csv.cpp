// Any text as a map of each kind; as an edge list; and as a table of tracked animals. The last two then
// become the links and the pets of a run, and the tracks are replayed.
#include "base/text.hpp"
#include "fuzz.hpp"
#include "io/edge_lists.hpp"
#include "io/maps.hpp"
#include "tracks/loader.hpp"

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
links:
  link friends between fish:
    weight: number
    meetings: list of number
setup:
  create fish 10
)";

std::shared_ptr<const shoal::Source> source_of(std::string_view bytes) {
    return std::make_shared<shoal::Source>(shoal::Source{"fuzz.csv", shoal::decode_text(bytes, "fuzz.csv")});
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    static const Model model = Model::from_source(model_text, "fish.pet", {.reference = true});
    static Simulation simulation(model);
    for (const char* name : {"fuzz.csv", "fuzz.asc", "fuzz.txt"})
        test::try_input(data, size, [&](std::string_view bytes) { io::parse_map(bytes, name); });
    test::try_input(data, size, [&](std::string_view bytes) {
        static Simulation network(model);
        const io::PetFinder pets(network, {});
        network.replace_links(
            io::read_edge_list(*source_of(bytes), network.table("friends"), model.declarations(), pets)
                .links);
    });
    test::try_input(data, size, [&](std::string_view bytes) {
        tracks::Loader loader(std::nullopt, {}, 1);
        loader.add_load("fish", source_of(bytes));
        std::ignore = loader.start(simulation, {});
    });
    return test::try_input(data, size, [&](std::string_view bytes) {
        tracks::Loader loader(std::nullopt, {}, 1);
        loader.add_replay("fish", source_of(bytes));
        const std::optional<tracks::Playback> playback = loader.start(simulation, {});
        while (tracks::advance(simulation, playback)) continue;
    });
}
