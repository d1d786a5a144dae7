// A tree of only those agents that have a mark, so that the nearest of a few is found as fast as of many.
#pragma once

#include "ir/ids.hpp"
#include "space/tree.hpp"

namespace shoal::world {

class World;

class MarkedTree {
public:
    // It is left unbuilt if so few askers would sooner find a marked patch by looking around them.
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
