// Plain-data views of the indexes, with which generated code makes the usual searches by itself.
#pragma once

#include <array>
#include <cstdint>

namespace shoal::space {

inline constexpr int most_lanes = 8;

// Ranks [begin, end) of an index's sorted order, and a bit for each lane that may want them.
struct Run {
    std::uint32_t begin;
    std::uint32_t end;
    std::uint32_t lanes;
};

// One axis of a flat grid.
struct AxisView {
    // A reach times `reach_factor`, plus this, is at least Grid::widen() for any centre near the grid.
    static constexpr double reach_factor = 1 + 0x1p-46;
    double slack;

    double clear_low;  // between these, a box meets no seam, fold or pole
    double clear_high;
    double origin;
    double scale;  // cells per unit
    double last_cell;
};

// One point's place in the chain of its patch.
struct ChainLink {
    std::int32_t next;
    std::int32_t previous;  // of a chain's first point, its last
    std::uint32_t patch;
};

struct IndexView {
    AxisView x;
    AxisView y;

    std::int64_t row_stride;       // in `starts`
    std::int64_t capacity_needed;  // to collect every point

    // Of a CellIndex or a StripIndex.
    const std::uint32_t* starts;
    const std::uint32_t* points;

    // Of a ChainIndex.
    const std::int32_t* heads;  // by patch
    const ChainLink* links;     // by point
};

// A StripIndex copies points in blocks of this many, which overhang a short run but need no branch.
inline constexpr int copy_block = 8;

// A StripIndex cuts each row into strips. A strip's `starts` has one entry for each of its cells, then its
// end, and then the end of the room that it may grow into.
inline constexpr std::uint32_t strip_cells = 64;
inline constexpr std::uint32_t strip_extras = 2;

}  // namespace shoal::space
