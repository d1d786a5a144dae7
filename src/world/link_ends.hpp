// The pets at the ends of a link, whatever their breeds.
#pragma once

#include "world/store.hpp"

namespace shoal::world {

struct LinkEnd {
    ir::TableId breed;
    std::int32_t slot = ir::nobody;

    bool operator==(const LinkEnd&) const = default;
};

using LinkEnds = std::array<LinkEnd, 2>;

// `slot_in` gives what a column of the link holds.
template <class SlotIn>
LinkEnds ends_from(const ir::LinkColumns& columns, const SlotIn& slot_in) {
    LinkEnds ends;
    for (int end = 0; end < 2; ++end) {
        for (ir::FieldId column = columns.ends[end]; const ir::TableId breed : columns.breeds[end]) {
            const auto slot = static_cast<std::int32_t>(slot_in(column));
            if (slot != ir::nobody) ends[end] = {breed, slot};
            column = column.plus(1);
        }
    }
    return ends;
}

inline LinkEnds ends_of(const Store& store, const ir::LinkColumns& columns, std::int64_t link) {
    return ends_from(columns, [&](ir::FieldId column) { return store.column<std::int32_t>(column)[link]; });
}

inline bool are_alive(const Store& store, const LinkEnds& ends) {
    return std::ranges::all_of(ends, [&](const LinkEnd& end) {
        return end.slot != ir::nobody && !store.is_dead(end.breed, end.slot);
    });
}

}  // namespace shoal::world
