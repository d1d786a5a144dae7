// Models of agents that meet in turn, in plain C++ on one thread.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "plain.hpp"

namespace yardstick {

inline Point random_direction(Random& random) {
    const double angle = random.unit() * 2 * std::numbers::pi;
    return {std::cos(angle), std::sin(angle)};
}

// Outcome: the share who are telling the news.
inline Run gossip(int count, double side, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    Buckets buckets(side, 2);
    std::vector<Point> at(count);
    std::vector<std::uint8_t> telling(count);
    for (int me = 0; me < count; ++me) {
        buckets.add(me, at[me] = buckets.anywhere(random));
        telling[me] = random.unit() < 0.1 ? 1 : 0;
    }
    std::vector<int> turns = numbers_below(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int me : turns) {
            const Point next = buckets.moved(at[me], random_direction(random));
            buckets.move(me, std::exchange(at[me], next), next);
            if (telling[me] == 0) continue;
            buckets.around(next, 1, [&](int other) {
                const bool listens = telling[other] == 0 && buckets.squared_distance(next, at[other]) <= 4;
                if (listens && random.unit() < 0.05) telling[other] = 1;
            });
            telling[me] = random.unit() < 0.2 ? 0 : 1;
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(telling, 1)) / count);
}

// Outcome: the meals of a forager.
inline Run foraging(int count, double side, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    constexpr double cell = 2;
    Buckets buckets(side, cell);
    std::vector<Point> foragers(count);
    std::vector<Point> berries(std::size_t{2} * count);
    for (Point& me : foragers) me = buckets.anywhere(random);
    for (int berry = 0; berry < std::ssize(berries); ++berry)
        buckets.add(berry, berries[berry] = buckets.anywhere(random));
    double meals = 0;
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(foragers);
        for (Point& me : foragers) {
            int nearest = -1;
            double least = INFINITY;
            for (int rings = 1; least > std::pow((rings - 1) * cell, 2); ++rings) {
                buckets.around(me, rings, [&](int berry) {
                    const double square = buckets.squared_distance(me, berries[berry]);
                    if (square >= least) return;
                    least = square;
                    nearest = berry;
                });
            }
            const Point way = buckets.offset(me, berries[nearest]);
            const double share = std::min(1.0, 0.5 / std::sqrt(least));
            me = buckets.moved(me, {way.x * share, way.y * share});
            if (share < 1) continue;
            const Point regrown = buckets.anywhere(random);
            buckets.move(nearest, std::exchange(berries[nearest], regrown), regrown);
            ++meals;
        }
    }
    timer.end_steps();
    return timer.with_outcome(meals / count);
}

// Outcome: the mean price.
inline Run market(int count, int steps, std::uint64_t seed) {
    struct Trader {
        double stock;
        double price;
    };
    Timer timer;
    Random random(seed);
    std::vector<Trader> traders(count);
    for (Trader& me : traders) me = {static_cast<double>(random.below(4)), 1 + random.unit()};
    std::vector<int> sellers;
    std::vector<int> buyers;
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        sellers.clear();
        buyers.clear();
        for (int me = 0; me < count; ++me) (traders[me].stock > 1 ? sellers : buyers).push_back(me);
        random.shuffle(buyers);
        for (const int me : buyers) {
            Trader* cheapest = nullptr;
            for (int quote = 0; quote < 3; ++quote) {
                Trader& seller = traders[sellers[random.below(sellers.size())]];
                if (cheapest == nullptr || seller.price < cheapest->price) cheapest = &seller;
            }
            if (cheapest->stock <= 0) continue;
            --cheapest->stock;
            ++traders[me].stock;
            cheapest->price *= 1.01;
        }
    }
    timer.end_steps();
    double prices = 0;
    for (const Trader& me : traders) prices += me.price;
    return timer.with_outcome(prices / count);
}

// Outcome: the share who are ill.
inline Run households(int count, int steps, std::uint64_t seed) {
    Timer timer;
    Random random(seed);
    std::vector<int> home(count);
    std::vector<std::uint8_t> ill(count);
    std::vector<std::vector<int>> members(count / 4);
    for (int me = 0; me < count; ++me) {
        members[home[me] = random.below(members.size())].push_back(me);
        ill[me] = random.unit() < 0.1 ? 1 : 0;
    }
    std::vector<int> turns = numbers_below(count);
    timer.begin_steps();
    for (int step = 0; step < steps; ++step) {
        random.shuffle(turns);
        for (const int me : turns) {
            int exposure = ill[random.below(count)];
            for (const int other : members[home[me]]) exposure += ill[other];
            ill[me] = (ill[me] != 0 ? random.unit() >= 0.2 : random.unit() < 0.1 * exposure) ? 1 : 0;
        }
    }
    timer.end_steps();
    return timer.with_outcome(static_cast<double>(std::ranges::count(ill, 1)) / count);
}

}  // namespace yardstick
