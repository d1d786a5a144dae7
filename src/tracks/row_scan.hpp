// The values in all the rows of a table of tracks, read on several threads.
#pragma once

#include "base/threads.hpp"
#include "tracks/loose_columns.hpp"

namespace shoal::tracks {

// Each is of whole lines, and small enough to stay in the cache, with its values.
std::vector<std::string_view> pieces_of(std::string_view text);

// Of the breed's rows that have a position, and an id if there is a column of them.
struct ScannedRows {
    Table fields;
    std::vector<LooseColumn> loose;
    std::vector<double> frames;

    // Of the rest.
    std::vector<double> more_frames;
    std::size_t gaps = 0;
    std::size_t nameless = 0;

    void append(const ScannedRows& more);
};

// Its methods throw InputError with the row and column.
class RowScan {
public:
    struct Plan {
        std::optional<std::size_t> frame_place;
        std::optional<std::size_t> id_place;
        std::vector<LooseColumn> loose;  // with no rows
        io::DecimalMark mark;
    };

    // The first two must outlive this.
    RowScan(const io::TableLayout& layout, io::TableRows& rows, Plan plan)
        : layout_(layout), rows_(rows), plan_(std::move(plan)) {}

    ScannedRows read_all(Threads& threads);

    // Leaves the rows at the one that gave that place in the result, and gives its number.
    std::size_t go_to(std::size_t place);

private:
    [[nodiscard]] bool is_nameless(const io::TableRows::Cells& cells) const;
    ScannedRows read(io::TableRows& rows, std::size_t most_kept = SIZE_MAX) const;
    [[nodiscard]] ScannedRows read_side_by_side(Threads& threads) const;

    const io::TableLayout& layout_;
    io::TableRows& rows_;
    Plan plan_;
};

}  // namespace shoal::tracks
