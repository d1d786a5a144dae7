// Any text as a map of each kind; as an edge list; and as a table of tracked animals. The last two then
// become the links and the pets of a run, and the tracks are replayed. Tracks must come out alike
// whether their file is decoded, or mapped as it is.
#include <cstdlib>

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

// The digest after the last frame, or else the refusal.
std::string replayed(const shoal::Model& model, std::string text) {
    using namespace shoal;
    try {
        Simulation simulation(model);
        tracks::Loader loader(std::nullopt, {}, 1);
        loader.add_replay("fish", std::make_shared<Source>(Source{"fuzz.csv", std::move(text)}));
        const std::optional<tracks::Playback> playback = loader.start(simulation, {});
        while (tracks::advance(simulation, playback)) continue;
        return std::to_string(simulation.digest());
    } catch (const InputError& refusal) {
        return refusal.what();
    }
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
        const std::string decoded = source_of(bytes)->text;
        const std::string outcome = replayed(model, decoded);
        const std::string mapped(without_byte_order_marks(bytes));
        if (is_plain_text(mapped) && mapped != decoded && replayed(model, mapped) != outcome) std::abort();
    });
}
