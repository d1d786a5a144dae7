// Any text as an edge list, which then becomes the links of a run.
#include "base/text.hpp"
#include "fuzz.hpp"
#include "io/edge_lists.hpp"
#include "pond.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    static Simulation network(test::pond());
    static const io::PetFinder pets(network, {});
    static const Table friends = network.table("friends");
    return test::try_input(data, size, [](std::string_view bytes) {
        const Source file{"fuzz.csv", decode_text(bytes, "fuzz.csv")};
        network.replace_links(io::read_edge_list(file, friends, test::pond().declarations(), pets).links);
    });
}
