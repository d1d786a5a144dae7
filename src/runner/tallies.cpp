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

bool TallyChooser::choose(const plan::Tallies& tallies, ir::GridId grid, double askers) {
    const std::uint64_t generation = world_.store.generation(world_.program[grid].table);
    const auto is_filled = [&](ir::MemoId handle) { return thread_.tallies.contains(handle); };
    const bool is_unchanged = std::exchange(generations_[grid], 0) == generation;
    if (!tallies.can_last || !is_unchanged || !std::ranges::all_of(tallies.handles, is_filled))
        return are_worth_filling(tallies, grid, askers);
    for (const ir::MemoId handle : tallies.handles)
        thread_.memo[handle.index()] = abi::word_for(thread_.tallies.at(handle).as());
    return true;
}

void TallyChooser::note_start(ir::GridId grid) {
    generations_[grid] = world_.store.generation(world_.program[grid].table);
}

bool TallyChooser::are_worth_filling(const plan::Tallies& tallies, ir::GridId grid, double askers) const {
    const ir::GridNeed& need = world_.program[grid];
    const auto pets = static_cast<double>(world_.store.population(need.table));
    const auto patches = static_cast<double>(world_.store.size(ir::patch_table));
    const double to_fill = pets / tallies.searches_per_asker + tallies.per_patch * patches / counts_cleared;
    if (to_fill > saved_by_each_search * askers) return false;
    if (need.by_patch) return true;

    const bool is_short = world_.grids.radius_of(grid).value_or(short_reach) < short_reach;
    const bool is_dense = pets * patches_in_the_time_of_a_pet >= patches;
    return (is_short || is_dense) && are_all_at_centres(world_.store.points(need.table));
}

}  // namespace shoal::runner
