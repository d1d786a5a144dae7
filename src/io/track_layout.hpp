// Where the header of a table of animals is, and what each of its columns is for.
#pragma once

#include <optional>

#include "base/source.hpp"
#include "shoal/checkpoint.hpp"

namespace shoal::io {

// A place is that of a cell in its row, from 0.
struct TrackLayout {
    struct Loaded {
        std::size_t place;
        const Column* field;
    };

    // `breed` gives the fields. Both arguments must outlive the layout. Throws InputError.
    TrackLayout(const Source& file, const Table& breed);

    [[noreturn]] void refuse(std::size_t row, std::size_t place, const std::string& message) const;

    // Of the columns and fields that are left out.
    [[nodiscard]] std::vector<std::string> notes() const;

    char delimiter = ',';
    std::size_t header_row = 0;
    std::vector<std::string> header;

    std::vector<Loaded> loaded;
    std::optional<std::size_t> breed_place;
    std::vector<std::size_t> identity_places;
    std::vector<std::size_t> moment_places;  // of frames or times

private:
    void find_header();
    [[nodiscard]] const Column* field_called(std::string_view name) const;
    [[nodiscard]] const Column* field_named_at(std::size_t place) const;
    [[nodiscard]] bool is_loaded(std::string_view field) const;
    void load(std::size_t place, const Column& field);
    void match_other_columns(const std::vector<std::size_t>& places);
    void check_for_missed_positions() const;

    const Source& file_;
    const Table& breed_;
    std::vector<std::string> fields_;
    std::vector<std::string> unused_;
};

}  // namespace shoal::io
