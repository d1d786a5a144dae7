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
        {"models/ants.pet", 150, "b4b199cbd366a31c"},
        {"models/boids.pet", 20, "2f563f444abef125"},
        {"models/couzin.pet", 20, "20e70315996a103a"},
        {"models/culture.pet", 20, "bde4d11c7f2661d4"},
        {"models/el-farol.pet", 20, "9cac2c91acbc6889"},
        {"models/epidemic.pet", 8, "84915abee4708e2a"},
        {"models/evacuation.pet", 30, "27737fd5cf7319d8"},
        {"models/fire.pet", 5, "14a42ec99057d3a1"},
        {"models/flocking.pet", 20, "bb5afa1ac2145572"},
        {"models/hubs.pet", 40, "ea4921225bef2e9a"},
        {"models/leaders.pet", 60, "53df393dfaec225e"},
        {"models/life.pet", 5, "c7b4477d64e6280f"},
        {"models/metric-free.pet", 10, "e7eb06fd574fc25e"},
        {"models/murmuration.pet", 5, "7f9db450d9b4a037", {{"population", 3000.0}}},
        {"models/sandpile.pet", 40, "c72cd753e2bee068"},
        {"models/segregation.pet", 5, "30db0dc85021fa84"},
        {"models/slime.pet", 5, "c3780b8f1fcd95ed", {{"population", 3000.0}}},
        {"models/small-world.pet", 2, "0b7769e9b99e5dd8"},
        {"models/starlings.pet", 10, "32a4f797876a8772"},
        {"models/tank.pet", 20, "92eed38a4b1ca7a0"},
        {"models/termites.pet", 20, "7e2ea8a151672f33"},
        {"models/vicsek.pet", 20, "981e0c8597fb9ca9"},
        {"models/wealth.pet", 20, "4e93a6fa24c108e5"},
        {"models/wolf-sheep.pet", 30, "4c32c42d14044273"},
        {"bench/models/contagion.pet", 5, "b580865cec83fb8a", {{"population", 3000.0}}},
        {"bench/models/crowd.pet", 5, "b0bdf3232b80b8f6", {{"population", 3000.0}}},
        {"bench/models/culture.pet", 5, "9ccaec1dd1651a79", {{"side", 30.0}}},
        {"bench/models/flock.pet", 5, "f9866a15fc84fe82", {{"population", 3000.0}, {"side", 400.0}}},
        {"bench/models/flocking.pet", 20, "572d95cd6857edc9"},
        {"bench/models/foraging.pet", 5, "4580d3b3adccecfb", {{"population", 400.0}, {"side", 40.0}}},
        {"bench/models/forest.pet", 40, "f35b5620f98ff889", {{"side", 50.0}}},
        {"bench/models/friends.pet", 5, "6e66f4142422ece0", {{"population", 1000.0}}},
        {"bench/models/fur.pet", 3, "ce13db95ba361260", {{"side", 30.0}}},
        {"bench/models/genes.pet", 5, "82951353fbf370e5", {{"population", 300.0}}},
        {"bench/models/gossip.pet", 10, "9dbbee3251fc6b10", {{"population", 1000.0}, {"side", 35.0}}},
        {"bench/models/grazing.pet", 10, "88a9f73eaf217bfb", {{"population", 160.0}, {"side", 40.0}}},
        {"bench/models/history.pet", 20, "28df7e4ebee4e564", {{"population", 1000.0}}},
        {"bench/models/households.pet", 10, "f38d9b62c077aae6", {{"population", 600.0}}},
        {"bench/models/ising.pet", 5, "8690db5584b65e1c", {{"side", 40.0}}},
        {"bench/models/kawasaki.pet", 5, "5e6d927e58b4574e", {{"side", 40.0}}},
        {"bench/models/life.pet", 5, "783d4c0812db5342", {{"side", 150.0}}},
        {"bench/models/market.pet", 5, "5b828129ad4ff7f1", {{"population", 1000.0}}},
        {"bench/models/mesa-boids.pet", 20, "9ff02e089ed34814"},
        {"bench/models/mesa-schelling.pet", 10, "920ff758b9889983"},
        {"bench/models/moran.pet", 5, "39a57ed2abbecfaf", {{"population", 1000.0}}},
        {"bench/models/naming.pet", 10, "3fe61e592f879f4d", {{"population", 1000.0}}},
        {"bench/models/nearest.pet", 2, "238efd1a11b69881", {{"population", 1500.0}}},
        {"bench/models/opinions.pet", 5, "419b8f6ce9458c51", {{"population", 2000.0}}},
        {"bench/models/outbreak.pet", 10, "0941c4067f056554", {{"population", 2000.0}, {"side", 40.0}}},
        {"bench/models/packing.pet", 5, "01bd018c95029dee", {{"side", 40.0}, {"tries", 500.0}}},
        {"bench/models/rebellion.pet", 3, "43562556513db1f1", {{"side", 25.0}}},
        {"bench/models/sandpile.pet", 500, "5e50862b32fa5f20", {{"side", 20.0}}},
        {"bench/models/schelling.pet", 10, "782eeb8b38e884c0"},
        {"bench/models/voter.pet", 5, "05c874e4a531728d", {{"side", 40.0}}},
        {"bench/models/wealth.pet", 10, "0c72447dc05092a8", {{"population", 2000.0}, {"side", 40.0}}},
        {"bench/models/wolfsheep.pet", 30, "c4ca002ec54b097f"},
    };
    return all;
}

// The state's digest leaves out the monitors, so the last row is mixed into it.
std::string digest_with_row(const Pin& pin, const CompileOptions& options, int threads) {
    const Model model = Model::from_source(project_file(pin.path), pin.path, options);
    Simulation simulation(model, {.params = pin.params, .threads = threads});
    run_to(simulation, pin.ticks);
    std::uint64_t digest = simulation.digest();
    for (const auto& [column, value] : row_of(simulation))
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
