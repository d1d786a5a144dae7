// A tree of only those agents that have a mark, so that a search need not test all the others on its way.
#pragma once

#include "ir/ids.hpp"
#include "space/tree.hpp"

namespace shoal::world {

class World;

class MarkedTree {
public:
    // For patches, it is left unbuilt if that would cost more than each asker searching outwards.
    void build(World& world, ir::FieldId mark, std::size_t askers);
    [[nodiscard]] bool is_built() const { return is_built_; }

    // As space::Tree::nearest(), but in slots.
    void nearest(const Vec& centre, std::size_t count, std::int64_t skip,
                 std::vector<space::Found>& found) const;

private:
    space::Tree tree_;
    std::vector<std::int32_t> slots_;  // ascending
    bool is_built_ = false;
};

}  // namespace shoal::world
