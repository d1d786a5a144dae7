// Everyday models, as a good programmer would write each in an afternoon: plain C++ on one thread.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plain.hpp"

namespace yardstick {

// Outcome: the mean spin.
inline Run ising(int side, double temperature, int steps, std::uint64_t seed) {
    const Stopwatch whole;
    Random random(seed);
    std::vector<double> spin(side * side, 1);
    const auto at = [&](int x, int y) -> double& {
        return spin[(y < 0 ? side - 1 : y == side ? 0 : y) * side + (x < 0 ? side - 1 : x == side ? 0 : x)];
    };
    const double setup_ms = whole.ms();
    for (int flip = 0; flip < steps * side * side; ++flip) {
        const int x = random.below(side), y = random.below(side);
        const double cost = 2 * at(x, y) * (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1));
        if (cost <= 0 || random.unit() < std::exp(-cost / temperature)) at(x, y) *= -1;
    }
    const double steps_ms = whole.ms() - setup_ms;
    return {setup_ms, steps_ms, std::reduce(spin.begin(), spin.end()) / (side * side)};
}

// Outcome: the share of citizens in jail.
inline Run rebellion(int side, int steps, std::uint64_t seed) {
    struct Citizen {
        int place;
        double hardship, aversion;
        int jail;
        bool active;
    };
    const Stopwatch whole;
    Random random(seed);
    const Disc sight(side, 7);
    std::vector<int> places = numbers_below(side * side), blockers(side * side), cops_at(side * side), cops,
                     found;
    std::vector<std::vector<int>> rebels_at(side * side);
    std::vector<Citizen> citizens;
    random.shuffle(places);
    for (int n = 0; n < side * side * 74 / 100; ++n) {
        ++blockers[places[n]];
        if (n < side * side * 4 / 100) {
            cops.push_back(places[n]);
            ++cops_at[places[n]];
        } else {
            citizens.push_back({places[n], random.unit(), random.unit(), 0, false});
        }
    }
    const auto move = [&](int& place, int to) { --blockers[place], ++blockers[place = to]; };
    const auto relocate = [&](int& place) {
        found.clear();
        sight.around(place, [&](int there, int) {
            if (blockers[there] == 0) found.push_back(there);
        });
        if (!found.empty()) move(place, found[random.below(found.size())]);
    };
    std::vector<int> turns = numbers_below(citizens.size());
    const double setup_ms = whole.ms();

    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int n : turns) {
            Citizen& me = citizens[n];
            if (me.jail > 0) continue;
            if (me.active) std::erase(rebels_at[me.place], n);
            relocate(me.place);
            int police = 0, rebels = 1;
            sight.around(me.place, [&](int there, int) {
                police += cops_at[there], rebels += rebels_at[there].size();
            });
            const auto police_for_each = police / rebels;  // rounded down, as in the model
            const double risk = 1 - std::exp(-2.3 * static_cast<double>(police_for_each));
            me.active = 0.18 * me.hardship - me.aversion * risk > 0.1;
            if (me.active) rebels_at[me.place].push_back(n);
        }
        random.shuffle(cops);
        for (int& place : cops) {
            --cops_at[place];
            relocate(place);
            found.clear();
            sight.around(place, [&](int there, int) {
                for (const int n : rebels_at[there]) found.push_back(n);
            });
            if (!found.empty()) {
                const int n = found[random.below(found.size())];
                Citizen& suspect = citizens[n];
                move(place, suspect.place);
                std::erase(rebels_at[suspect.place], n);
                suspect.active = false;
                suspect.jail = 1 + random.below(30);
                --blockers[suspect.place];
            }
            ++cops_at[place];
        }
        for (Citizen& me : citizens) {
            if (me.jail == 1) ++blockers[me.place];
            if (me.jail > 0) --me.jail;
        }
    }
    const double steps_ms = whole.ms() - setup_ms;
    const auto jailed = std::ranges::count_if(citizens, [](const Citizen& c) { return c.jail > 0; });
    return {setup_ms, steps_ms, static_cast<double>(jailed) / citizens.size()};
}

// Outcome: the mean energy of a grazer.
inline Run grazing(int side, int count, int steps, std::uint64_t seed) {
    struct Grazer {
        int place;
        double energy;
    };
    const Stopwatch whole;
    Random random(seed);
    const Disc sight(side, 4);
    std::vector<double> grass(side * side), most(side * side);
    std::vector<std::uint8_t> taken(side * side);
    for (int place = 0; place < side * side; ++place) grass[place] = most[place] = 4 * random.unit();
    std::vector<int> places = numbers_below(side * side);
    random.shuffle(places);
    std::vector<Grazer> grazers;
    for (int n = 0; n < count; ++n) grazers.push_back({places[n], 0}), taken[places[n]] = 1;
    const double setup_ms = whole.ms();

    for (int step = 0; step < steps; ++step) {
        for (int place = 0; place < side * side; ++place)
            grass[place] = std::min(most[place], grass[place] + 0.1);
        random.shuffle(grazers);
        for (Grazer& me : grazers) {
            int best = me.place;
            double best_worth = -1e9;
            sight.around(me.place, [&](int there, int square) {
                const double worth = grass[there] - 0.1 * std::sqrt(square);
                if (!taken[there] && worth > best_worth) best = there, best_worth = worth;
            });
            taken[me.place] = 0;
            taken[me.place = best] = 1;
            me.energy += std::exchange(grass[best], 0);
        }
    }
    const double steps_ms = whole.ms() - setup_ms;
    double energy = 0;
    for (const Grazer& grazer : grazers) energy += grazer.energy;
    return {setup_ms, steps_ms, energy / count};
}

}  // namespace yardstick
