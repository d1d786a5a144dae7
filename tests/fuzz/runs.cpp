// Any text that is a model, run briefly by the interpreter and as machine code, which must agree.
#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <thread>

#include "fuzz.hpp"
#include "shoal/simulation.hpp"

namespace {

using namespace shoal;

// Nothing if the run was too long or too large to finish.
std::optional<std::string> outcome(const Model& model) {
    std::atomic<bool> interrupt = false;
    const std::jthread watchdog([&](const std::stop_token& finished) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        interrupt = !std::condition_variable_any().wait_for(lock, finished, std::chrono::milliseconds(200),
                                                            [&] { return finished.stop_requested(); });
    });
    try {
        Simulation simulation(model, {.threads = 1, .max_memory = 8 << 20, .interrupt = &interrupt});
        while (simulation.tick() < 2 && simulation.step()) simulation.monitors();
        simulation.click(1, 1);
        Scene scene;
        simulation.draw(scene);
        return fmt::format("{:016x}", simulation.digest());
    } catch (const RunError& error) {
        if (error.diagnostic().message.find("memory") != std::string::npos) return std::nullopt;
        return error.what();
    } catch (const Interrupted&) {
        return std::nullopt;
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return test::try_input(data, size, [](std::string_view bytes) {
        const auto expected = outcome(Model::from_source(bytes, "fuzz.pet", {.reference = true}));
        if (!expected) return;
        const auto compiled = outcome(Model::from_source(bytes, "fuzz.pet"));
        if (compiled && compiled != expected) {
            throw std::logic_error(
                fmt::format("the interpreter gives\n{}\nbut machine code gives\n{}", *expected, *compiled));
        }
    });
}
