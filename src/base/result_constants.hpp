// The constants that decide the bits of a run. To change one is to change results: the pinned digests must be
// pinned again, and the version raised. Any other constant in the engine may be tuned freely, except for the
// coefficients in maths/, the threshold of ir::can_speculate(), and those that the language's reference
// states.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace shoal {

// Every random draw: SplitMix64 (Steele, Lea and Flood, 2014), with Stafford's "Mix13" finaliser.
struct SplitMix {
    static constexpr std::uint64_t gamma = 0x9e3779b97f4a7c15;
    static constexpr std::uint64_t first_factor = 0xbf58476d1ce4e5b9;
    static constexpr std::uint64_t second_factor = 0x94d049bb133111eb;
    static constexpr int first_shift = 30;
    static constexpr int second_shift = 27;
    static constexpr int last_shift = 31;

    // The steps of a draw's path are the digits of a number in this base. It is a multiplier with good
    // spectral figures (Steele and Vigna, 2022), which means that no two paths that are alike give the same
    // number.
    static constexpr std::uint64_t path_base = 0xd1342543de82ef95;

    // A random fraction has this many bits, which every processor can turn into a double on lanes.
    static constexpr int fraction_bits = 52;
};

// Each section mixes its stream into its draws, so that no two share any. Those that only observe a tick
// share one, so that they agree on its monitors.
struct DrawStream {
    static constexpr int world = 0;
    static constexpr int setup = 1;
    static constexpr int step = 2;
    static constexpr int observers = 3;
    static constexpr int brush = 5;
    static constexpr int newcomers = 7;
    static constexpr int buttons = 8;
};

// A random pick tries random members until one passes the filters, and scans them all if none has. The number
// of tries decides which member it is.
struct RandomPick {
    static constexpr double tries_per_member = 0.5;      // beyond this, the scan would have been cheaper
    static constexpr double extra_tries_for_one = 8;     // so that a tiny set is seldom scanned
    static constexpr double early_tries_in_a_loop = 32;  // of events, before those that pass are listed
    static constexpr double tries_per_nearby_patch = 0.25;
    static constexpr double largest_share_to_sample = 0.25;  // when several members are wanted
    static constexpr double tries_per_weighted_member = 6;   // of those that are wanted
    static constexpr double spins_per_member = 0.125;        // since a spin costs more than a step of a scan
};

// A query that differs little between askers is put together from one that they share. With no more entries
// than this, each asker makes its own pass.
struct SharedQuery {
    static constexpr double most_entries_to_visit = 64;
};

// The least `distance` is found by a search for the nearest, unless few enough are to be measured.
struct ClosestSearch {
    static constexpr double most_to_measure = 500;
    static constexpr double most_to_measure_if_filtered = 4096;  // a search also meets those that fail
    static constexpr double growth_with_ties = 4;
};

// A loop of single events is one stage, which starts anew after some passes if pets are born or die in it.
// That is when its grids are chosen, and when a random pick stops trying those that have died.
struct EventLoop {
    static constexpr double most_members_of_an_event = 16;
    static constexpr double fewest_passes = 64;
    static constexpr double passes_per_pet = 0.5;
};

// Many turns are shuffled by dealing each to a random pile, and then shuffling the piles side by side.
struct Shuffle {
    static constexpr std::size_t fewest_to_deal = 1 << 17;
    static constexpr std::size_t turns_per_pile = 1 << 14;
    static constexpr std::size_t most_piles = 1 << 10;
};

// A patch meets its neighbours in this order, which is that of its sums and picks.
struct PatchDirection {
    std::string_view name;
    int dx;
    int dy;
};
inline constexpr auto patch_directions = std::to_array<PatchDirection>({{"bottom-left", -1, -1},
                                                                        {"bottom", 0, -1},
                                                                        {"bottom-right", 1, -1},
                                                                        {"left", -1, 0},
                                                                        {"right", 1, 0},
                                                                        {"top-left", -1, 1},
                                                                        {"top", 0, 1},
                                                                        {"top-right", 1, 1}});

// A radius query meets its candidates cell by cell, so the shape of the grid is the order of its sums.
// A spacing is the side of the square or cube that holds one pet.
struct GridShape {
    // The population is rounded up to this many bits, so that single births and deaths seldom change a grid.
    static constexpr int population_bits = 3;

    // The cells that a grid may have. More would cost more to clear than they save.
    static constexpr double cells_per_pet = 4;
    static constexpr double extra_cells = 1024;
    static constexpr double most_cells = 0x1p30;
    static constexpr double most_cells_along_an_axis = 0x1p40;  // before it is folded

    // In a patch world, a radius up to this gets a cell for each patch, even at some times the usual cells.
    static constexpr double longest_radius_by_patch = 3;
    static constexpr double patch_allowance = 4;

    // A cell is as wide as the radius. Above these many spacings, the radius is cut into finer cells, which
    // hug the circle better. It is cut less across the rows, since each row is one more run to start.
    static constexpr double spacings_in_a_middling_radius = 1.2;
    static constexpr double middling_cuts_along_a_row = 3;
    static constexpr double spacings_in_a_long_radius = 2.5;
    static constexpr double cuts_along_a_row = 4;
    static constexpr double cuts_across_rows = 2;

    // Without a common radius, a cell is this many spacings wide. The spacing is that of an even spread,
    // unless a sample shows pets to be some times closer together.
    static constexpr double spacings_per_cell = 1.5;
    static constexpr double clumped_ratio = 2;
    static constexpr std::size_t spacing_sample = 128;
    static constexpr std::size_t fewest_to_sample_spacing = 4 * spacing_sample;

    // Sizes are found by steps of this ratio, since the last bit of a library's pow() varies.
    static constexpr double shrink_step = 0.9;

    // A grid that is at most this many times too large gets coarser cells. A larger one is folded.
    static constexpr double most_coarsening = 16;

    // A long, thin flock gets a long, thin fold, if that at least halves the pairs that share a cell in a
    // sample. With 4 √n points, a sample has 8 such pairs for each cellmate that a pet has.
    static constexpr std::size_t fewest_to_sample_folds = 2048;
    static constexpr double fold_sample_factor = 4;
    static constexpr std::size_t pairs_when_crowded = 32;
    static constexpr std::size_t gain_from_a_long_fold = 2;
    static constexpr double narrowest_fold = 4;  // a search spans three cells
};

// A Voronoi cell that no diagram holds is cut by more and more of the nearest sites. These decide which sites
// meet the set's filters, and so which errors those can raise.
struct VoronoiSearch {
    static constexpr double first_sites = 20;
    static constexpr double growth = 3;
};

}  // namespace shoal
