// What each column of a table of pets or links is for.
#pragma once

#include <set>

#include "base/source.hpp"
#include "io/column_choices.hpp"
#include "io/table_header.hpp"
#include "shoal/checkpoint.hpp"

namespace shoal::io {

struct LayoutOptions {
    ColumnChoices choices;
    std::vector<std::size_t> taken;  // the places of columns that are left to the caller
    bool loads_references = false;
};

struct TableLayout {
    struct Loaded {
        std::size_t place;
        const Column* field;
    };

    // `fields` gives those that may be loaded, and must outlive the layout, as the text must. Throws
    // InputError.
    TableLayout(const SourceView& source, const Table& fields, TableHeader found, LayoutOptions options);

    [[noreturn]] void refuse(std::size_t row, std::size_t place, const std::string& message) const;
    [[nodiscard]] std::string name_at(std::size_t place) const;

    // Such as "fish.csv, row 2". A header that is not from the text is in row 0, which is left unsaid.
    [[nodiscard]] std::string where(std::size_t row) const;

    // "its columns are `a` and `b`", cut short if there are very many.
    [[nodiscard]] std::string list_of_columns() const;

    [[nodiscard]] std::optional<std::size_t> place_of(std::string_view field) const;
    [[nodiscard]] bool is_loaded(std::string_view field) const { return place_of(field).has_value(); }

    // Of the columns and fields that are left out. The rows make `things`: "pets" or "links". The columns
    // that the caller has a use for are not listed, and nor are the fields that it fills in another way.
    [[nodiscard]] std::vector<std::string> notes(std::string_view things,
                                                 const std::vector<std::size_t>& used = {},
                                                 const std::vector<std::string>& filled = {}) const;

    SourceView file;
    const Table& breed;
    TableHeader header;
    ColumnChoices choices;
    std::set<std::string> choices_met;  // those that suit this file

    std::vector<Loaded> loaded;
    std::optional<std::size_t> breed_place;
    std::vector<std::size_t> identity_places;
    std::vector<std::size_t> moment_places;  // of frames or times
    std::vector<std::size_t> unused;         // the places of the named columns that are not loaded

private:
    [[nodiscard]] const Column* field_called(std::string_view name) const;
    [[nodiscard]] const Column* field_named_at(std::size_t place) const;
    [[nodiscard]] const Column* chosen_field(const std::string& name) const;
    [[nodiscard]] std::optional<std::size_t> chosen_place(const std::string& field,
                                                          const std::string& name) const;
    void follow_choices(std::vector<std::size_t>& taken);
    void load(std::size_t place, const Column& field);
    void match_other_columns(const std::vector<std::size_t>& places);

    std::vector<std::string> fields_;
    std::set<std::string> settled_;  // the fields that the choices leave nothing to guess about
};

}  // namespace shoal::io
