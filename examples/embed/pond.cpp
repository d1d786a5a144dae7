// A Pets model inside a game's own loop: the game sends it input, steps it, and draws what it sees.
#include <cstdio>
#include <shoal/simulation.hpp>

constexpr const char* pond = R"(
world:
  size: 60, 20
pets:
  fish:
    velocity: vector
  crumbs:
setup:
  create fish 40:
    set-random-position
step:
  fish:
    velocity := limit(velocity + 0.1 * school(5 nearest fish, 2, 1.5, 1, 1) + 0.2 * forage(crumbs), 0.5)
    move(velocity)
    crumbs in-radius 1:
      die
brush:
  sprout(crumbs)
)";

int main() try {
    shoal::Simulation simulation(shoal::Model::from_source(pond, "pond"), {.seed = 1});
    shoal::Scene scene;
    for (int frame = 0; frame < 300; ++frame) {
        if (frame % 50 == 0) simulation.click(frame / 5.0, 10);  // the player drops a crumb
        simulation.step();
        simulation.draw(scene);
    }

    std::vector<std::string> screen(21, std::string(61, ' '));
    for (const shoal::Sprite& pet : scene.sprites) {
        const auto row = static_cast<std::size_t>(20 - pet.position[1]);
        screen[row][static_cast<std::size_t>(pet.position[0])] = pet.direction[0] < 0 ? '<' : '>';
    }
    for (const std::string& row : screen) std::printf("|%s|\n", row.c_str());
    std::printf("crumbs left: %zu\n", simulation.table("crumbs").size);
} catch (const shoal::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
