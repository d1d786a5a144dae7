// Plain C++ for models on a random network.
#pragma once

#include <algorithm>
#include <numeric>

#include "common.hpp"

namespace yardstick {

// Each person's neighbours are a run of one array. The few repeated links are left in.
struct Network {
    Network(int count, int mean_degree, Random& random) : starts(count + 1) {
        std::vector<std::pair<int, int>> links(std::size_t{1} * count * mean_degree / 2);
        others.resize(2 * links.size());
        for (auto& [a, b] : links) {
            ++starts[a = random.below(count)];
            ++starts[b = random.below(count)];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const auto& [a, b] : links) {
            others[--starts[a]] = b;
            others[--starts[b]] = a;
        }
    }

    std::vector<int> starts;
    std::vector<int> others;
};

// An illness that can be caught again. All people act at once, on every core.
inline Run contagion(int count, int steps, std::uint64_t seed) {
    const Stopwatch whole;
    Random random(seed);
    const Network network(count, 8, random);
    std::vector<std::uint8_t> ill(count);
    std::vector<std::uint8_t> next(count);
    for (auto& is_ill : ill) is_ill = random.unit() < 0.05;
    const double setup_ms = whole.ms();

    for (int step = 0; step < steps; ++step) {
        const std::uint64_t key = random.bits();
#pragma omp parallel for
        for (int me = 0; me < count; ++me) {
            int sources = 0;
            for (int n = network.starts[me]; n < network.starts[me + 1]; ++n)
                sources += ill[network.others[n]];
            const double draw = Random(key + me).unit();
            next[me] = ill[me] ? draw >= 0.2 : draw < 0.05 * sources;
        }
        ill.swap(next);
    }
    const double steps_ms = whole.ms() - setup_ms;
    return {setup_ms, steps_ms, static_cast<double>(std::ranges::count(ill, 1)) / count};
}

// In turns, each copies a random neighbour. The outcome is the share of links whose ends differ.
inline Run opinions(int count, int steps, std::uint64_t seed) {
    const Stopwatch whole;
    Random random(seed);
    const Network network(count, 8, random);
    std::vector<std::uint8_t> opinion(count);
    for (auto& own : opinion) own = random.below(2);
    std::vector<int> turns(count);
    std::iota(turns.begin(), turns.end(), 0);
    const double setup_ms = whole.ms();

    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int me : turns) {
            const int degree = network.starts[me + 1] - network.starts[me];
            if (degree > 0) opinion[me] = opinion[network.others[network.starts[me] + random.below(degree)]];
        }
    }
    const double steps_ms = whole.ms() - setup_ms;

    double differing = 0;
    for (int me = 0; me < count; ++me) {
        for (int n = network.starts[me]; n < network.starts[me + 1]; ++n)
            differing += opinion[me] != opinion[network.others[n]];
    }
    return {setup_ms, steps_ms, differing / static_cast<double>(network.others.size())};
}

}  // namespace yardstick
