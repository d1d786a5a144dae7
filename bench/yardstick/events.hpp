// Models of single events, in plain C++ on one thread.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plain.hpp"

namespace yardstick {

// The share of patches that agree with the one to their right.
inline double agreement(const Torus& world, const std::vector<double>& values) {
    double alike = 0;
    for (int place = 0; place < world.size(); ++place)
        alike += values[place] == values[world.beside(place, 0)] ? 1 : 0;
    return alike / world.size();
}

inline Run voter(Torus world, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<double> opinion(world.size());
    for (double& own : opinion) own = random.below(2);
    timer.begin_steps();
    for (int event = 0; event < steps * world.size(); ++event) {
        const int place = random.below(world.size());
        opinion[place] = opinion[world.beside(place, random.below(4))];
    }
    timer.end_steps();
    return timer.with_outcome(agreement(world, opinion));
}

inline Run kawasaki(Torus world, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<double> spin(world.size());
    for (double& own : spin) own = 2 * random.below(2) - 1;
    const auto field_at = [&](int place) {
        double sum = 0;
        for (int way = 0; way < 4; ++way) sum += spin[world.beside(place, way)];
        return sum;
    };
    timer.begin_steps();
    for (int event = 0; event < steps * world.size(); ++event) {
        const int place = random.below(world.size());
        const int other = world.beside(place, random.below(4));
        if (spin[place] == spin[other]) continue;
        const double cost = 2 * (spin[place] * field_at(place) + spin[other] * field_at(other)) + 4;
        if (random.unit() < std::exp(-cost / 1.5)) std::swap(spin[place], spin[other]);
    }
    timer.end_steps();
    return timer.with_outcome(agreement(world, spin));
}

// Outcome: the mean fitness.
inline Run moran(int count, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<double> fitness(count);
    for (double& own : fitness) own = 0.25 + 0.5 * random.unit();
    timer.begin_steps();
    for (int event = 0; event < steps * count; ++event) {
        fitness[random.below(fitness.size())] = fitness.back();
        fitness.pop_back();
        int parent = random.below(fitness.size());
        while (random.unit() >= fitness[parent]) parent = random.below(fitness.size());
        fitness.push_back(std::clamp(fitness[parent] + 0.01 * random.unit() - 0.005, 0.1, 1.0));
    }
    timer.end_steps();
    return timer.with_outcome(std::reduce(fitness.begin(), fitness.end()) / count);
}

// Outcome: the discs that have found room.
inline Run packing(double side, int tries, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    Buckets buckets(side, 1);
    std::vector<Point> discs;
    timer.begin_steps();
    for (int event = 0; event < steps * tries; ++event) {
        const Point at = buckets.anywhere(random);
        bool overlaps = false;
        buckets.around(at, 1,
                       [&](int other) { overlaps |= buckets.squared_distance(at, discs[other]) <= 1; });
        if (overlaps) continue;
        buckets.add(static_cast<int>(discs.size()), at);
        discs.push_back(at);
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(discs.size()));
}

}  // namespace yardstick
