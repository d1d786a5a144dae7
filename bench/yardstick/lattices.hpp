// Models on a lattice, in plain C++ on one thread.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>

#include "plain.hpp"

namespace yardstick {

// Outcome: the share of patches with a tree.
inline Run forest(Torus world, int steps, std::uint64_t seed) {
    enum State : std::uint8_t { bare, tree, burning };
    Timer timer;
    Random random(seed);
    std::vector<State> state(world.size());
    for (State& own : state) own = random.unit() < 0.4 ? tree : bare;
    std::vector<int> fires;
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        fires.clear();
        for (int place = 0; place < world.size(); ++place) {
            if (state[place] == burning) fires.push_back(place);
        }
        random.shuffle(fires);
        for (const int place : fires) {
            for (int way = 0; way < 4; ++way) {
                State& next = state[world.beside(place, way)];
                if (next == tree && random.unit() < 0.9) next = burning;
            }
            state[place] = bare;
        }
        for (State& own : state) {
            const double draw = random.unit();
            if (own == tree && draw < 0.0005) own = burning;
            if (own == bare && draw < 0.05) own = tree;
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(state, tree)) / world.size());
}

// Outcome: the share of dark patches.
inline Run fur(Torus world, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    const Disc far(world.side, 5);
    std::vector<std::uint8_t> dark(world.size());
    for (std::uint8_t& own : dark) own = random.unit() < 0.3 ? 1 : 0;
    std::vector<int> turns = numbers_below(world.size());
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int place : turns) {
            int close = 0;
            int all = 0;
            far.around(place, [&](int there, int square) {
                close += square <= 4 ? dark[there] : 0;
                all += dark[there];
            });
            dark[place] = close > 0.2 * all ? 1 : 0;
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(dark, 1)) / world.size());
}

// Outcome: the share who are ill.
inline Run outbreak(Torus world, int count, int steps, std::uint64_t seed) {
    struct Person {
        int place;
        bool ill;
    };
    Timer timer;
    Random random(seed);
    std::vector<Person> people(count);
    std::vector<int> ill_at(world.size());
    for (Person& me : people) {
        me = {random.below(world.size()), random.unit() < 0.1};
        ill_at[me.place] += me.ill ? 1 : 0;
    }
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(people);
        for (Person& me : people) {
            ill_at[me.place] -= me.ill ? 1 : 0;
            me.place = world.beside(me.place, random.below(8));
            me.ill = me.ill ? random.unit() >= 0.1 : random.unit() < 0.2 * ill_at[me.place];
            ill_at[me.place] += me.ill ? 1 : 0;
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(people, true, &Person::ill)) / count);
}

// Outcome: the share who have nothing.
inline Run wealth(Torus world, int count, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<int> place(count);
    std::vector<double> money(count, 1);
    std::vector<std::vector<int>> people_at(world.size());
    for (int me = 0; me < count; ++me) people_at[place[me] = random.below(world.size())].push_back(me);
    std::vector<int> turns = numbers_below(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int me : turns) {
            std::erase(people_at[place[me]], me);
            std::vector<int>& others = people_at[place[me] = world.beside(place[me], random.below(8))];
            if (money[me] > 0 && !others.empty()) {
                ++money[others[random.below(others.size())]];
                --money[me];
            }
            others.push_back(me);
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(money, 0)) / count);
}

}  // namespace yardstick
