// What each column of a table of pets or links is for.
#pragma once

#include <optional>

#include "base/source.hpp"
#include "shoal/checkpoint.hpp"

namespace shoal::io {

struct TableHeader {
    char delimiter = ',';
    std::size_t row = 0;
    std::vector<std::string> names;
};

// A place is that of a cell in its row, from 0.
struct TableLayout {
    struct Loaded {
        std::size_t place;
        const Column* field;
    };

    // `fields` gives those that may be loaded, and must outlive the layout, as `source` must. The columns at
    // the places that are `taken` are left to the caller. Throws InputError.
    TableLayout(const Source& source, const Table& fields, TableHeader found,
                const std::vector<std::size_t>& taken = {});

    [[noreturn]] void refuse(std::size_t row, std::size_t place, const std::string& message) const;

    [[nodiscard]] bool is_loaded(std::string_view field) const;

    // Of the columns and fields that are left out. The rows make `things`: "pets" or "links".
    [[nodiscard]] std::vector<std::string> notes(std::string_view things) const;

    const Source& file;
    const Table& breed;
    char delimiter;
    std::size_t header_row;
    std::vector<std::string> header;

    std::vector<Loaded> loaded;
    std::optional<std::size_t> breed_place;
    std::vector<std::size_t> identity_places;
    std::vector<std::size_t> moment_places;  // of frames or times
    std::vector<std::string> unused;         // the names of the columns that are not loaded

private:
    [[nodiscard]] const Column* field_called(std::string_view name) const;
    [[nodiscard]] const Column* field_named_at(std::size_t place) const;
    void load(std::size_t place, const Column& field);
    void match_other_columns(const std::vector<std::size_t>& places);

    std::vector<std::string> fields_;
};

}  // namespace shoal::io
