// Who the loops over candidates meet, and in which order.
#pragma once

#include <map>

#include "world/world.hpp"

namespace shoal::interpret {

// The language orders a radius query by the cells of a grid, so this keeps the pets of each cell in a list.
class CellLists {
public:
    CellLists(const world::World& world, ir::TableId table, const space::Grid& grid);

    // After a pet has moved, or has been born.
    void update(std::int64_t slot);

    [[nodiscard]] ir::TableId table() const { return table_; }
    [[nodiscard]] std::vector<std::int64_t> near(const Vec& centre, double reach) const;

private:
    const world::World& world_;
    ir::TableId table_;
    space::Grid grid_;
    std::vector<std::vector<std::int64_t>> pets_in_cell_;  // each in ascending order
    std::vector<std::size_t> cell_of_pet_;
};

std::vector<std::int64_t> patches_near(const world::World& world, const Vec& centre, double reach);

// The agents whose field has some value, found by looking at them all.
class Matches {
public:
    void clear();

    // A handle for them.
    std::size_t find(const world::World& world, ir::FieldId field, ir::Word key);

    [[nodiscard]] const std::vector<std::int64_t>& of(std::size_t handle) const { return found_[handle]; }

private:
    std::vector<std::vector<std::int64_t>> found_;
    std::map<std::pair<ir::FieldId, ir::Word>, std::size_t> handles_;
};

// Each pet's links, found by looking at them all. It lasts for one stage.
class LinkLists {
public:
    struct Entry {
        std::int64_t link;
        std::int64_t other;
    };

    void clear() { lists_.clear(); }
    const std::vector<Entry>& of(world::World& world, ir::AdjacencyId adjacency, std::int64_t pet);

private:
    struct OfPet {
        std::vector<Entry> entries;
        std::size_t deaths = 0;  // among all links, when the dead were last taken out of these
    };
    struct Lists {
        std::vector<OfPet> pets;
        std::int64_t links_seen = 0;
    };

    std::map<ir::AdjacencyId, Lists> lists_;
};

// In ascending order, by cutting the asker's cell with every other pet.
std::vector<std::int32_t> voronoi_neighbors(const world::World& world, ir::TableId breed, const Vec& centre,
                                            std::int64_t asker);

// All of a table's living agents, in order of distance from a point and then of id.
class ByDistance {
public:
    ByDistance(const world::World& world, ir::TableId table, const Vec& centre);

    // Nobody, once all have been met.
    std::int64_t next();

private:
    std::vector<space::Found> heap_;
};

}  // namespace shoal::interpret
