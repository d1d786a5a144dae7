// Models whose agents keep lists or arrays, in plain C++ on one thread.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plain.hpp"

namespace yardstick {

// Outcome: the share of features that a patch has in common with the one to its right.
inline Run culture(Torus world, int steps, std::uint64_t seed) {
    constexpr int features = 8;
    constexpr int traits = 4;
    Timer timer;
    Random random(seed);
    std::vector<std::array<double, features>> ways(world.size());
    for (auto& own : ways) std::ranges::generate(own, [&] { return random.below(traits); });
    std::vector<int> turns = numbers_below(world.size());
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int place : turns) {
            const auto& theirs = ways[world.beside(place, random.below(4))];
            std::array<int, features> differing;
            int count = 0;
            for (int f = 0; f < features; ++f) {
                if (ways[place][f] != theirs[f]) differing[count++] = f;
            }
            if (count == 0 || random.below(features) < count) continue;
            const int copied = differing[random.below(count)];
            ways[place][copied] = theirs[copied];
        }
    }
    timer.end_steps();
    double shared = 0;
    for (int place = 0; place < world.size(); ++place) {
        for (int f = 0; f < features; ++f) shared += ways[place][f] == ways[world.beside(place, 0)][f];
    }
    return timer.with_outcome(shared / (features * world.size()));
}

// Outcome: the topplings for each grain.
inline Run sandpile(int side, int drops, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<double> grains(side * side, 2);
    std::vector<int> unstable;
    const auto add = [&](int place) {
        if (++grains[place] == 4) unstable.push_back(place);
    };
    double topplings = 0;
    timer.begin_steps();
    for (int drop = 0; drop < drops; ++drop) {
        add(random.below(side * side));
        while (!unstable.empty()) {
            const int place = unstable.back();
            const int x = place % side;
            const int y = place / side;
            unstable.pop_back();
            ++topplings;
            grains[place] -= 4;
            if (grains[place] >= 4) unstable.push_back(place);
            if (x > 0) add(place - 1);
            if (x < side - 1) add(place + 1);
            if (y > 0) add(place - side);
            if (y < side - 1) add(place + side);
        }
    }
    timer.end_steps();
    return timer.with_outcome(topplings / drops);
}

// Outcome: the spread of the prices.
inline Run history(int count, int steps, std::uint64_t seed) {
    constexpr std::size_t recall = 8;
    struct Trader {
        double price = 0;
        std::vector<double> history;
    };
    Timer timer;
    Random random(seed);
    std::vector<Trader> traders(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        for (auto& [price, history] : traders) {
            history.push_back(price);
            if (history.size() > recall) history.erase(history.begin());
            const double total = std::accumulate(history.begin(), history.end(), 0.0);
            price = total / static_cast<double>(history.size()) + 2 * random.unit() - 1;
        }
    }
    timer.end_steps();
    double squares = 0;
    for (const Trader& trader : traders) squares += trader.price * trader.price;
    return timer.with_outcome(std::sqrt(squares / count));
}

// Outcome: the words that a person knows.
inline Run naming(int count, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<std::vector<double>> words(count);
    std::vector<int> turns = numbers_below(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int speaker : turns) {
            std::vector<double>& own = words[speaker];
            if (own.empty()) own.push_back(speaker);
            const double word = own[random.below(own.size())];
            const int other = random.below(count - 1);
            std::vector<double>& theirs = words[other + (other >= speaker ? 1 : 0)];
            if (std::ranges::find(theirs, word) == theirs.end()) {
                theirs.push_back(word);
            } else {
                own = theirs = {word};
            }
        }
    }
    timer.end_steps();
    double known = 0;
    for (const auto& own : words) known += static_cast<double>(own.size());
    return timer.with_outcome(known / count);
}

// Outcome: the mean fitness.
inline Run genes(int count, int steps, std::uint64_t seed) {
    constexpr int loci = 32;
    Timer timer;
    Random random(seed);
    std::vector<std::array<double, loci>> parents(count), children(count);
    std::vector<double> fitness(count, 1), wheel(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        std::partial_sum(fitness.begin(), fitness.end(), wheel.begin());
        for (int n = 0; n < count; ++n) {
            const auto parent = std::ranges::upper_bound(wheel, random.unit() * wheel.back()) - wheel.begin();
            children[n] = parents[parent];
            children[n][random.below(loci)] = random.below(2);
            fitness[n] = std::accumulate(children[n].begin(), children[n].end(), 1.0);
        }
        parents.swap(children);
    }
    timer.end_steps();
    return timer.with_outcome(std::reduce(fitness.begin(), fitness.end()) / count);
}

// Outcome: the share who smoke.
inline Run friends(int count, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<char> smokes(count);
    std::vector<std::vector<int>> friends(count);
    for (int n = 0; n < count; ++n) {
        smokes[n] = random.below(10) == 0;
        friends[n].resize(2 + random.below(9));
        for (int& other : friends[n]) other = random.below(count);
    }
    std::vector<int> turns = numbers_below(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int n : turns) {
            double smokers = 0;
            for (const int other : friends[n]) smokers += smokes[other];
            smokes[n] = random.unit() < 0.05 + 0.8 * smokers / static_cast<double>(friends[n].size());
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(smokes, 1)) / count);
}

}  // namespace yardstick
