#include "runner/tallies.hpp"

#include <cmath>

namespace shoal::runner {
namespace {

// In the time that it takes to count one pet.
constexpr double counts_cleared = 16;
constexpr double saved_by_each_search = 8;

// A search of tallies visits every patch within reach, where an index would visit only the pets.
constexpr double short_reach = 4;
constexpr double patches_in_the_time_of_a_pet = 16;

bool are_all_at_centres(const space::Points& points) {
    // Adding this rounds away the fraction of any coordinate of a patch world.
    constexpr double large = 0x1.8p52;
    ir::Word fractions = 0;
    for (int a = 0; a < 2; ++a) {
        for (const double value : std::span(points.axes[a], points.size))
            fractions |= ir::word_of(std::abs(value + large - large - value));
    }
    return fractions == 0;
}

}  // namespace

bool are_worth_keeping(const plan::Tallies& tallies, const world::World& world, ir::GridId grid, double askers) {
    const ir::GridNeed& need = world.program[grid];
    const auto pets = static_cast<double>(world.store.population(need.table));
    const auto patches = static_cast<double>(world.store.size(ir::patch_table));
    const double to_fill = pets / tallies.searches_per_asker + tallies.per_patch * patches / counts_cleared;
    if (to_fill > saved_by_each_search * askers) return false;
    if (need.by_patch) return true;

    const bool is_short = world.grids.radius_of(grid).value_or(short_reach) < short_reach;
    const bool is_dense = pets * patches_in_the_time_of_a_pet >= patches;
    return (is_short || is_dense) && are_all_at_centres(world.store.points(need.table));
}

}  // namespace shoal::runner
