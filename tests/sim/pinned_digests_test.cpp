// The bits of every shipped and benchmark model, on any processor. A change that is meant to alter none must
// leave this table alone. One that does alter them pins them again, and its commit says why.
#include <fmt/format.h>

#include <filesystem>

#include "base/mix.hpp"
#include "base/threads.hpp"
#include "support/models.hpp"

namespace shoal::test {
namespace {

struct Pin {
    std::string path;
    std::int64_t ticks;
    std::string digest;
    Params params;  // the largest models are made smaller, for the interpreter's sake
};

const std::vector<Pin>& pins() {
    static const std::vector<Pin> all = {
        {"models/ants.pet", 150, "e7195a9a3bd322a3"},
        {"models/boids.pet", 20, "948f078aec3ae93c"},
        {"models/couzin.pet", 20, "55594ce0f54f445f"},
        {"models/fire.pet", 5, "6e210d1612a22071"},
        {"models/flocking.pet", 20, "46770a5d2a22b37b"},
        {"models/life.pet", 5, "7f5b49666e520ea3"},
        {"models/murmuration.pet", 5, "25d9bcb376698e3a", {{"population", 3000.0}}},
        {"models/segregation.pet", 5, "143c74bd43ada61f"},
        {"models/slime.pet", 5, "3a815951b1b49267", {{"population", 3000.0}}},
        {"models/starlings.pet", 10, "c979c518ac92497f"},
        {"models/termites.pet", 20, "83e829efbca4094c"},
        {"models/vicsek.pet", 20, "93ce1389cf25880a"},
        {"models/wolf-sheep.pet", 30, "bf45b10ff9243ac7"},
        {"bench/models/crowd.pet", 5, "0", {{"population", 3000.0}}},
        {"bench/models/flock.pet", 5, "56d1bf02264550a2", {{"population", 3000.0}, {"side", 400.0}}},
        {"bench/models/flocking.pet", 20, "eb6ee374b57500e3"},
        {"bench/models/foraging.pet", 5, "0", {{"population", 400.0}, {"side", 40.0}}},
        {"bench/models/forest.pet", 40, "0", {{"side", 50.0}}},
        {"bench/models/fur.pet", 3, "0", {{"side", 30.0}}},
        {"bench/models/gossip.pet", 10, "0", {{"population", 1000.0}, {"side", 35.0}}},
        {"bench/models/grazing.pet", 10, "0", {{"population", 160.0}, {"side", 40.0}}},
        {"bench/models/households.pet", 10, "0", {{"population", 600.0}}},
        {"bench/models/ising.pet", 5, "0", {{"side", 40.0}}},
        {"bench/models/kawasaki.pet", 5, "0", {{"side", 40.0}}},
        {"bench/models/life.pet", 5, "9d27213455d2904c", {{"side", 150.0}}},
        {"bench/models/market.pet", 5, "0", {{"population", 1000.0}}},
        {"bench/models/mesa-boids.pet", 20, "9cf4518204e5320e"},
        {"bench/models/mesa-schelling.pet", 10, "e07767fad8518d2e"},
        {"bench/models/moran.pet", 5, "0", {{"population", 1000.0}}},
        {"bench/models/nearest.pet", 2, "d1c8541e752cc986", {{"population", 1500.0}}},
        {"bench/models/outbreak.pet", 10, "0", {{"population", 2000.0}, {"side", 40.0}}},
        {"bench/models/packing.pet", 5, "0", {{"side", 40.0}, {"tries", 500.0}}},
        {"bench/models/rebellion.pet", 3, "0", {{"side", 25.0}}},
        {"bench/models/schelling.pet", 10, "58568509f8ea4b2e"},
        {"bench/models/voter.pet", 5, "0", {{"side", 40.0}}},
        {"bench/models/wealth.pet", 10, "0", {{"population", 2000.0}, {"side", 40.0}}},
        {"bench/models/wolfsheep.pet", 30, "87ddc24982871be7"},
    };
    return all;
}

// The state's digest leaves out the monitors, so the last row is mixed into it.
std::string digest_with_row(const Pin& pin, const CompileOptions& options, int threads) {
    const Model model = Model::from_source(project_file(pin.path), pin.path, options);
    Simulation simulation(model, {.params = pin.params, .threads = threads});
    run_to(simulation, pin.ticks);
    std::uint64_t digest = simulation.digest();
    for (const auto& [column, value] : row_of(model, simulation))
        digest = mix(digest, std::isnan(value) ? 0 : std::bit_cast<std::uint64_t>(value));
    return fmt::format("{:016x}", digest);
}

TEST(PinnedDigests, CoverEveryShippedAndBenchmarkModel) {
    for (const std::string folder : {"models", "bench/models"}) {
        for (const auto& file : std::filesystem::directory_iterator(SHOAL_SOURCE_DIR "/" + folder)) {
            const std::string path = folder + "/" + file.path().filename().string();
            EXPECT_EQ(std::ranges::count(pins(), path, &Pin::path), 1) << path;
        }
    }
}

TEST(PinnedDigests, HoldInTheInterpreter) {
    for (const Pin& pin : pins())
        EXPECT_EQ(digest_with_row(pin, {.reference = true}, 1), pin.digest) << pin.path;
}

TEST(PinnedDigests, HoldInMachineCode) {
    for (const Pin& pin : pins()) EXPECT_EQ(digest_with_row(pin, {}, 1), pin.digest) << pin.path;
}

TEST(PinnedDigests, HoldOnEightLanesInSmallTasks) {
    const TaskSizeLimit limit(37);
    for (const Pin& pin : pins()) EXPECT_EQ(digest_with_row(pin, {.lanes = 8}, 3), pin.digest) << pin.path;
}

}  // namespace
}  // namespace shoal::test
