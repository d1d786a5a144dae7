// Any text as lenient JSON, and then as HASH's globals or agents.
#include "base/text.hpp"
#include "fuzz.hpp"
#include "io/globals.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shoal;
    return test::try_input(data, size, [](std::string_view bytes) {
        const io::JsonFile file({"fuzz.json", decode_text(bytes, "fuzz.json")});
        if (file.root().kind != io::Json::Kind::array) return io::read_globals(file).topology.validate();
        for (const io::HashAgent& agent : io::read_agents(file)) io::json_string(agent.id);
    });
}
