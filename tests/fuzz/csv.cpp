// Any text as a table of tracked animals, which is then loaded into a run or replayed. A replay must come
// out alike whether its file is decoded, or mapped as it is.
#include <cstdlib>

#include "base/text.hpp"
#include "fuzz.hpp"
#include "pond.hpp"
#include "tracks/loader.hpp"

namespace {

using namespace shoal;

std::shared_ptr<const Source> file_of(std::string text) {
    return std::make_shared<Source>(Source{"fuzz.csv", std::move(text)});
}

void load(std::string text) {
    static Simulation simulation(test::pond());
    tracks::Loader loader(std::nullopt, {}, 1);
    loader.add_load("fish", file_of(std::move(text)));
    std::ignore = loader.start(simulation, {});
}

// The digest after the last frame, or else the refusal.
std::string replayed(std::string text) {
    try {
        Simulation simulation(test::pond(), {.threads = 1});
        tracks::Loader loader(std::nullopt, {}, 1);
        loader.add_replay("fish", file_of(std::move(text)));
        const std::optional<tracks::Playback> playback = loader.start(simulation, {});
        while (tracks::advance(simulation, playback)) continue;
        return std::to_string(simulation.digest());
    } catch (const InputError& refusal) {
        return refusal.what();
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return test::try_input(data, size, [](std::string_view bytes) {
        const std::string decoded = decode_text(bytes, "fuzz.csv");
        // Both share a reader, so each input is given to only one.
        if (bytes.size() % 2 == 0) return load(decoded);

        const std::string outcome = replayed(decoded);
        const std::string mapped(without_byte_order_marks(bytes));
        if (is_plain_text(mapped) && mapped != decoded && replayed(mapped) != outcome) std::abort();
    });
}
