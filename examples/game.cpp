// Fish that school and flee a shark, in a game's own loop and with its own types. It links shoal::space
// alone.
#include <cstdio>

#include "shoal/school.hpp"

struct Point {
    double x, y;
};
struct Animal {
    Point pos, vel;
};

int main() {
    std::vector<Animal> fish(40);
    for (int i = 0; i < 40; ++i)
        fish[i] = {{0.1 * std::sin(7 * i), 0.1 * std::cos(3 * i)}, {std::sin(i), 0.1}};
    const std::vector<Animal> sharks = {{{-0.5, 0}, {0, 0}}};

    for (int frame = 0; frame < 200; ++frame) {
        for (Animal& one : fish) {
            const shoal::Vec pull = shoal::school(one, fish, {.k = 7}).steer;
            const shoal::Vec fear = shoal::flee(one, sharks);
            one.vel = {0.9 * one.vel.x + 0.1 * (pull[0] + fear[0]),
                       0.9 * one.vel.y + 0.1 * (pull[1] + fear[1])};
            one.pos = {one.pos.x + 0.01 * one.vel.x, one.pos.y + 0.01 * one.vel.y};
        }
    }
    const double gap = std::hypot(fish[0].pos.x - sharks[0].pos.x, fish[0].pos.y - sharks[0].pos.y);
    std::printf("the first fish is now %.1f from the shark\n", gap);
    return gap > 1 ? 0 : 1;
}
