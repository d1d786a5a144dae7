// Times hand-written C++ on the benchmark cases; prints one JSON line a case.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <string_view>

#include "classic.hpp"
#include "crowds.hpp"
#include "events.hpp"
#include "everyday.hpp"
#include "flock.hpp"
#include "lattices.hpp"
#include "life.hpp"
#include "lists.hpp"
#include "networks.hpp"

namespace yardstick {
namespace {

Run flock(int birds, double side, double vision, int steps, std::uint64_t seed) {
    const Stopwatch whole;
    Flock flock(birds, side, vision, seed);
    const double setup_ms = whole.ms();
    for (int step = 0; step < steps; ++step) flock.step();
    const double steps_ms = whole.ms() - setup_ms;

    return {setup_ms, steps_ms, flock.mean_neighbours()};
}

struct Case {
    const char* name;
    int seeds;
    std::function<Run(std::uint64_t)> run;
};

const Case cases[] = {
    {"flock-100k", 3, [](auto seed) { return flock(100'000, 2236, 10, 100, seed); }},
    {"flock-1m", 3, [](auto seed) { return flock(1'000'000, 7071, 10, 20, seed); }},
    {"flock-10m", 1, [](auto seed) { return flock(10'000'000, 22361, 10, 20, seed); }},
    {"flock-dense", 3, [](auto seed) { return flock(100'000, 2236, 30, 100, seed); }},
    {"life", 3, [](auto seed) { return life(2048, 100, seed); }},
    {"flocking-small", 101, [](auto seed) { return flocking(200, 100, 5, seed); }},
    {"flocking-large", 101, [](auto seed) { return flocking(400, 150, 15, seed); }},
    {"schelling-small", 101, [](auto seed) { return schelling(40, 1000, 1, 3, seed); }},
    {"schelling-large", 101, [](auto seed) { return schelling(100, 8000, 2, 8, seed); }},
    {"wolfsheep-small", 101, [](auto seed) { return wolf_sheep({25, 60, 40, 20, 0.2, 0.1}, seed); }},
    {"wolfsheep-large", 101, [](auto seed) { return wolf_sheep({100, 1000, 500, 10, 0.4, 0.2}, seed); }},
    {"ising", 3, [](auto seed) { return ising(512, 2, 20, seed); }},
    {"rebellion", 3, [](auto seed) { return rebellion(150, 15, seed); }},
    {"grazing", 3, [](auto seed) { return grazing(400, 16'000, 50, seed); }},
    {"voter", 3, [](auto seed) { return voter({300}, 100, seed); }},
    {"kawasaki", 3, [](auto seed) { return kawasaki({300}, 50, seed); }},
    {"moran", 3, [](auto seed) { return moran(100'000, 20, seed); }},
    {"packing", 3, [](auto seed) { return packing(400, 50'000, 20, seed); }},
    {"forest", 3, [](auto seed) { return forest({400}, 100, seed); }},
    {"fur", 3, [](auto seed) { return fur({200}, 20, seed); }},
    {"outbreak", 3, [](auto seed) { return outbreak({200}, 50'000, 100, seed); }},
    {"wealth", 3, [](auto seed) { return wealth({200}, 50'000, 50, seed); }},
    {"gossip", 3, [](auto seed) { return gossip(50'000, 250, 20, seed); }},
    {"foraging", 3, [](auto seed) { return foraging(20'000, 300, 30, seed); }},
    {"market", 3, [](auto seed) { return market(100'000, 50, seed); }},
    {"households", 3, [](auto seed) { return households(100'000, 30, seed); }},
    {"culture", 3, [](auto seed) { return culture({256}, 50, seed); }},
    {"sandpile", 3, [](auto seed) { return sandpile(128, 20'000, seed); }},
    {"history", 3, [](auto seed) { return history(100'000, 100, seed); }},
    {"naming", 3, [](auto seed) { return naming(50'000, 30, seed); }},
    {"genes", 3, [](auto seed) { return genes(20'000, 50, seed); }},
    {"friends", 3, [](auto seed) { return friends(100'000, 30, seed); }},
    {"contagion", 3, [](auto seed) { return contagion(1'000'000, 100, seed); }},
    {"opinions-100k", 3, [](auto seed) { return opinions(100'000, 100, seed); }},
    {"opinions-1m", 3, [](auto seed) { return opinions(1'000'000, 20, seed); }},
};

void report(const Case& c) {
    std::vector<Run> runs;
    for (int seed = 1; seed <= c.seeds; ++seed) runs.push_back(c.run(seed));
    const auto median = [&](double Run::* figure) {
        std::ranges::sort(runs, {}, figure);
        return runs[runs.size() / 2].*figure;
    };
    const double setup_ms = median(&Run::setup_ms), steps_ms = median(&Run::steps_ms),
                 outcome = median(&Run::outcome);
    std::printf(R"({"case": "%s", "setup_ms": %.4f, "steps_ms": %.4f, "outcome": %.6g})"
                "\n",
                c.name, setup_ms, steps_ms, outcome);
}

}  // namespace
}  // namespace yardstick

int main(int argc, char** argv) {
    using namespace yardstick;
    if (argc == 1) std::ranges::for_each(cases, report);
    for (int i = 1; i < argc; ++i) {
        const Case* found = std::ranges::find(cases, std::string_view(argv[i]), &Case::name);
        if (found == std::end(cases)) {
            std::fprintf(stderr, "no case named %s\n", argv[i]);
            return 2;
        }
        report(*found);
    }
}
