#include "world/zones.hpp"

namespace shoal::world {

void make_zones(World& world, ir::TableId zones) {
    const ir::ZoneColumns& columns = world.program[zones].zone;
    const auto side = static_cast<std::int64_t>(world.array_size(columns.tile));
    const std::array patches{world.lattice.columns(), world.lattice.rows()};
    const std::int64_t across = (patches[0] + side - 1) / side;
    const std::int64_t count = across * ((patches[1] + side - 1) / side);
    world.store.resize(zones, static_cast<double>(count), world.program.array_sizes[columns.tile]);

    const Vec first_centre = world.lattice.centre(0);
    for (std::int64_t zone = 0; zone < count; ++zone) {
        const auto set = [&](ir::FieldId field, double value) {
            world.store.column<double>(field)[zone] = value;
        };
        const std::array place{zone % across, zone / across};
        for (int a = 0; a < 2; ++a) {
            const double corner = first_centre[a] + static_cast<double>(place[a] * side);
            const auto length = static_cast<double>(std::min(side, patches[a] - place[a] * side));
            set(columns.place.plus(a), static_cast<double>(place[a]));
            set(columns.corner.plus(a), corner);
            set(columns.centre.plus(a), corner + (length - 1) / 2);
        }
        set(columns.side, static_cast<double>(side));
    }
}

std::int64_t zone_over(const World& world, ir::TableId zones, std::int64_t patch) {
    const auto side = static_cast<std::int64_t>(world.array_size(world.program[zones].zone.tile));
    const std::int64_t columns = world.lattice.columns();
    return patch / columns / side * ((columns + side - 1) / side) + patch % columns / side;
}

}  // namespace shoal::world
