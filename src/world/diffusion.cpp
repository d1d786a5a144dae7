// Each patch gives a share of its value to each neighbour, and keeps what it cannot give.
#include <fmt/format.h>

#include "world/services.hpp"

namespace shoal::world {
namespace {

// The rows below, at and above some patches.
template <class T>
using ThreeRows = std::array<const T*, 3>;

template <class T>
ThreeRows<T> rows_around(const T* all, std::int64_t row, std::int64_t width) {
    return {all + (row - 1) * width, all + row * width, all + (row + 1) * width};
}

class Diffusion {
public:
    Diffusion(const World& world, const ir::Inst& inst, double* to, double rate)
        : lattice_(world.lattice),
          directions_(inst.directions),
          walls_(world.wall_patches()),
          from_(world.store.column<double>(inst.field)),
          to_(to),
          share_(rate / directions_.count()) {}

    void spread_row(std::int64_t row) const {
        const std::int64_t width = lattice_.columns();
        if (row == 0 || row == lattice_.rows() - 1) {
            for (std::int64_t x = 0; x < width; ++x) spread_to(row * width + x);
            return;
        }
        spread_to(row * width);
        spread_to(row * width + width - 1);
        if (directions_ == ir::all_directions) {
            walls_ != nullptr ? spread_inside<ir::all_directions, true>(row)
                              : spread_inside<ir::all_directions, false>(row);
        } else {
            walls_ != nullptr ? spread_inside<ir::axis_directions, true>(row)
                              : spread_inside<ir::axis_directions, false>(row);
        }
    }

private:
    [[nodiscard]] bool is_wall(std::int64_t patch) const { return walls_ != nullptr && walls_[patch] != 0; }

    // For any patch, even at an edge.
    void spread_to(std::int64_t patch) const {
        const abi::Neighborhood& steps = lattice_.neighborhoods()[directions_.bits];
        double received = 0;
        double neighbours = 0;
        for (int n = 0; n < steps.count && !is_wall(patch); ++n) {
            const std::int64_t neighbour = lattice_.beside(patch, steps.dx[n], steps.dy[n]);
            if (neighbour == ir::nobody || is_wall(neighbour)) continue;
            if (is_wall(lattice_.beside(patch, steps.dx[n], 0)) &&
                is_wall(lattice_.beside(patch, 0, steps.dy[n])))
                continue;
            received += from_[neighbour];
            ++neighbours;
        }
        to_[patch] = from_[patch] * (1 - neighbours * share_) + received * share_;
    }

    // For a row's patches that are away from every edge. The compiler puts this loop on vectors.
    template <ir::Directions directions, bool has_walls>
    void spread_inside(std::int64_t row) const {
        const std::int64_t width = lattice_.columns();
        const ThreeRows<double> values = rows_around(from_, row, width);
        const ThreeRows<std::uint8_t> walls =
            has_walls ? rows_around(walls_, row, width) : ThreeRows<std::uint8_t>();
        double* __restrict out = to_ + row * width;
        const double share = share_;
        for (std::int64_t x = 1; x < width - 1; ++x) {
            double received = -0.0;  // adding to this changes nothing, not even a -0
            double neighbours = 0;
            const auto take = [&]<std::size_t n>() {
                constexpr int dx = patch_directions[n].dx;
                constexpr int y = patch_directions[n].dy + 1;
                if (!directions.has(n)) return;
                const bool is_shut =
                    has_walls && (walls[1][x] | walls[y][x + dx] | (walls[1][x + dx] & walls[y][x])) != 0;
                const double value = values[y][x + dx];
                received += is_shut ? 0 : value;
                neighbours += is_shut ? 0 : 1;
            };
            [&]<std::size_t... n>(std::index_sequence<n...>) {
                (take.template operator()<n>(), ...);
            }(std::make_index_sequence<patch_directions.size()>());
            out[x] = values[1][x] * (1 - neighbours * share) + received * share;
        }
    }

    const Lattice& lattice_;
    ir::Directions directions_;
    const std::uint8_t* walls_;
    const double* from_;
    double* to_;
    double share_;
};

}  // namespace

void services::diffuse(Worker& worker, const ir::Inst& inst, const Word* args, Word* /*results*/) {
    constexpr std::int64_t patches_per_task = 32768;
    World& world = *worker.world;
    const Location outer_block = world.latest_block;
    world.begin_work(inst.where);

    auto* after = reinterpret_cast<double*>(world.store.spare(inst.field));
    const Diffusion diffusion(world, inst, after, ir::number_of(args[0]));
    const std::int64_t width = world.lattice.columns();
    const auto is_nan = [](double value) { return std::isnan(value); };
    std::atomic<bool> has_nan = false;
    world.threads.for_ranges(world.lattice.rows(), patches_per_task / width + 1,
                             [&](std::size_t begin, std::size_t end) {
                                 for (std::size_t row = begin; row < end; ++row)
                                     diffusion.spread_row(static_cast<std::int64_t>(row));
                                 if (std::count_if(after + begin * width, after + end * width, is_nan) > 0)
                                     has_nan = true;
                             });
    if (has_nan) {
        const std::string& name = world.program[inst.field].name;
        const std::int64_t first = std::find_if(after, after + world.store.size(inst.table), is_nan) - after;
        throw Failure{{inst.where,
                       fmt::format("diffusing infinite values would make `{}` NaN (not a number)", name), ""},
                      world.describe(ir::patch_table, first)};
    }
    world.store.use_spare(inst.field);
    world.begin_work(outer_block);
}

}  // namespace shoal::world
