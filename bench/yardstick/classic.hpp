// The three models of the public ABM framework comparison, as plain sequential C++:
// agents act one at a time, in a fresh random order each step, and see each other's moves at once.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "common.hpp"

namespace yardstick {

// Outcome: mean number of neighbours at the last step.
inline Run flocking(int count, double side, double vision, std::uint64_t seed) {
    struct Bird {
        double x, y, vx, vy;
    };
    const Stopwatch whole;
    Random random(seed);
    const int cells = static_cast<int>(side / vision);
    const auto along = [&](double v) { return std::min(cells - 1, static_cast<int>(v * cells / side)); };
    const auto wrap = [&](double v) { return v < 0 ? v + side : v >= side ? v - side : v; };
    std::vector<Bird> birds(count);
    std::vector<std::vector<int>> buckets(cells * cells);
    const auto bucket = [&](const Bird& b) -> auto& { return buckets[along(b.y) * cells + along(b.x)]; };
    for (int i = 0; i < count; ++i) {
        const double angle = random.unit() * 2 * std::numbers::pi;
        birds[i] = {random.unit() * side, random.unit() * side, std::cos(angle), std::sin(angle)};
        bucket(birds[i]).push_back(i);
    }
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    const double setup_ms = whole.ms();

    long pairs = 0;
    for (int step = 0; step < 100; ++step) {
        pairs = 0;
        random.shuffle(order);
        for (const int i : order) {
            Bird& me = birds[i];
            double pull_x = 0, pull_y = 0;
            int seen = 0;
            const int row = along(me.y), column = along(me.x);
            for (int r = row - 1; r <= row + 1; ++r) {
                for (int c = column - 1; c <= column + 1; ++c) {
                    const int turns_x = (c == cells) - (c < 0), turns_y = (r == cells) - (r < 0);
                    const double from_x = me.x - turns_x * side, from_y = me.y - turns_y * side;
                    for (const int j : buckets[(r - turns_y * cells) * cells + c - turns_x * cells]) {
                        const Bird& other = birds[j];
                        const double dx = other.x - from_x, dy = other.y - from_y, d2 = dx * dx + dy * dy;
                        if (d2 > vision * vision || j == i) continue;
                        const double weight = d2 < 1 ? 0.03 - 0.015 : 0.03;
                        pull_x += dx * weight + other.vx * 0.05;
                        pull_y += dy * weight + other.vy * 0.05;
                        ++seen;
                    }
                }
            }
            pairs += seen;
            const double vx = me.vx + pull_x / std::max(seen, 1), vy = me.vy + pull_y / std::max(seen, 1);
            const double length = std::sqrt(vx * vx + vy * vy);
            auto& before = bucket(me);
            me = {wrap(me.x + vx / length), wrap(me.y + vy / length), vx / length, vy / length};
            if (auto& after = bucket(me); &after != &before) {
                *std::ranges::find(before, i) = before.back();
                before.pop_back();
                after.push_back(i);
            }
        }
    }
    return {setup_ms, whole.ms() - setup_ms, static_cast<double>(pairs) / count};
}

// Outcome: share of agents that were happy at the last step.
inline Run schelling(int side, int count, int radius, int wanted, std::uint64_t seed) {
    struct Agent {
        int place;
        std::uint8_t group;
        bool happy;
    };
    const Stopwatch whole;
    Random random(seed);
    const int stride = side + 2 * radius;  // an empty margin stands in for bounds checks
    std::vector<std::uint8_t> group_at(stride * stride);
    std::vector<int> vacant;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) vacant.push_back((y + radius) * stride + x + radius);
    }
    random.shuffle(vacant);
    std::vector<Agent> agents;
    for (int i = 0; i < count; ++i) {
        agents.push_back({vacant.back(), static_cast<std::uint8_t>(1 + i % 2), false});
        group_at[vacant.back()] = agents.back().group;
        vacant.pop_back();
    }
    const double setup_ms = whole.ms();

    for (int step = 0; step < 20; ++step) {
        random.shuffle(agents);
        for (Agent& me : agents) {
            int alike = -1;
            for (int dy = -radius; dy <= radius; ++dy) {
                for (int dx = -radius; dx <= radius; ++dx)
                    alike += group_at[me.place + dy * stride + dx] == me.group;
            }
            me.happy = alike >= wanted;
            if (me.happy) continue;
            group_at[me.place] = 0;
            std::swap(me.place, vacant[random.below(vacant.size())]);
            group_at[me.place] = me.group;
        }
    }
    const double steps_ms = whole.ms() - setup_ms;
    return {setup_ms, steps_ms, static_cast<double>(std::ranges::count(agents, true, &Agent::happy)) / count};
}

struct Ecology {
    int side, sheep, wolves, regrowth;
    double sheep_births, wolf_births;
};

// Outcome: animals alive, summed over the steps, which is also the work done.
inline Run wolf_sheep(const Ecology& ecology, std::uint64_t seed) {
    struct Animal {
        int x, y;
        double energy;
    };
    const Stopwatch whole;
    Random random(seed);
    const int side = ecology.side;
    const auto herd = [&](int count, int gain) {
        std::vector<Animal> animals(count);
        for (Animal& a : animals) a = {random.below(side), random.below(side), 1.0 + random.below(2 * gain)};
        return animals;
    };
    std::vector<Animal> sheep = herd(ecology.sheep, 5), wolves = herd(ecology.wolves, 13);
    std::vector<int> countdown(side * side), first_sheep(side * side), next_sheep;  // countdown 0: grown
    for (int& ticks : countdown) ticks = random.below(2) ? 0 : 1 + random.below(ecology.regrowth);
    const double setup_ms = whole.ms();

    // The grid does not wrap: a step off the edge is drawn again.
    const auto walk = [&](Animal& a) {
        for (;;) {
            const int way = random.below(8), cell = way + (way >= 4), x = a.x + cell % 3 - 1,
                      y = a.y + cell / 3 - 1;
            if (x < 0 || y < 0 || x == side || y == side) continue;
            a = {x, y, a.energy - 1};
            return y * side + x;
        }
    };
    // Energy below zero marks the dead, so that a halved survivor is not mistaken for one.
    const auto live = [&](std::vector<Animal>& animals, double least, double births, auto eat) {
        random.shuffle(animals);
        for (std::size_t i = 0, count = animals.size(); i < count; ++i) {
            const int place = walk(animals[i]);
            animals[i].energy += eat(place);
            if (animals[i].energy < least) {
                animals[i].energy = -1;
            } else if (random.unit() < births) {
                animals[i].energy /= 2;
                animals.push_back(animals[i]);
            }
        }
    };
    const auto bury = [](std::vector<Animal>& animals) {
        std::erase_if(animals, [](const Animal& a) { return a.energy < 0; });
    };

    double animal_steps = 0;
    for (int step = 0; step < 100; ++step) {
        live(sheep, 1, ecology.sheep_births, [&](int place) {
            if (countdown[place] > 0) return 0;
            countdown[place] = ecology.regrowth;
            return 5;
        });
        bury(sheep);
        std::ranges::fill(first_sheep, -1);
        next_sheep.resize(sheep.size());
        for (std::size_t i = 0; i < sheep.size(); ++i)
            next_sheep[i] = std::exchange(first_sheep[sheep[i].y * side + sheep[i].x], i);
        live(wolves, 0, ecology.wolf_births, [&](int place) {
            const int prey = first_sheep[place];
            if (prey < 0) return 0;
            sheep[prey].energy = -1;
            first_sheep[place] = next_sheep[prey];
            return 13;
        });
        bury(wolves);
        bury(sheep);
        for (int& ticks : countdown) ticks -= ticks > 0;
        animal_steps += static_cast<double>(sheep.size() + wolves.size());
    }
    return {setup_ms, whole.ms() - setup_ms, animal_steps};
}

}  // namespace yardstick
