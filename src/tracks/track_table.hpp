// A table of tracks, open for reading: its header is found, and its columns have their uses.
#pragma once

#include <algorithm>

#include "io/field_cells.hpp"

namespace shoal::tracks {

inline constexpr std::size_t most_table_bytes = std::min<std::uint64_t>(std::uint64_t{4} << 30, SIZE_MAX / 4);

// The text of a table, or of an .h5 trajectory. Throws InputError.
Source read_table_file(const std::string& path);

// Throws InputError if no column fills `x` or `y`, while some such as `head_x` and `head_y` might. Every pet
// would otherwise be put at the origin.
void check_for_missed_positions(const io::TableLayout& layout);

struct Request {
    Table fields;  // the breed's name, and the names and types of the columns that may be loaded

    // Rows of the other breeds are passed over. If there are none, a column `breed` is like any other.
    std::vector<std::string> all_breeds;
    io::ColumnChoices choices;
    bool wants_references = false;  // of a trajectory, whose pets then keep their ids
};

// Its methods throw InputError with the row and column.
class TrackTable {
public:
    // The file must outlive this.
    TrackTable(const SourceView& file, Request request);
    TrackTable(const TrackTable&) = delete;
    TrackTable& operator=(const TrackTable&) = delete;
    ~TrackTable() = default;

    // Whether any row of the breed has more than a gap in that column.
    bool has_values(std::size_t place);

    // For the table that the rows have made: it converts headings to degrees, and makes gaps of a tracker's
    // infinite velocities. Throws if there was no row, or none with a position.
    void finish(Table& table, std::size_t gaps, std::vector<std::string>& notes);

    // Of the columns and fields that are left out, but for the places and fields that have other uses.
    [[nodiscard]] std::vector<std::string> notes(const std::vector<std::size_t>& used,
                                                 bool finds_velocities) const;

    [[nodiscard]] const io::TableLayout& layout() const { return layout_; }
    io::TableRows& rows() { return rows_; }

private:
    TrackTable(const SourceView& file, Request& request, const io::TableHeader& header);
    void convert_headings(Table& table, std::vector<std::string>& notes) const;

    bool has_velocity_field_;
    Table fields_;
    io::TableLayout layout_;
    io::TableRows rows_;
};

inline bool has_column(const Table& table, std::string_view name) {
    return std::ranges::count(table.columns, name, &Column::name) > 0;
}

}  // namespace shoal::tracks
