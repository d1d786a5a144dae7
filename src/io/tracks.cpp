#include "io/tracks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "io/csv.hpp"

namespace shoal::io {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t most_title_rows = 100;
// As spreadsheets in several languages write them.
constexpr auto truths = std::to_array<std::string_view>(
    {"true", "yes", "y", "t", "1", "wahr", "vrai", "verdadero", "verdadeiro", "истина"});
constexpr auto falsehoods =
    std::to_array<std::string_view>({"false", "no", "n", "f", "0", "falsch", "faux", "falso", "ложь"});

// "Velocity X (m/s)", "velocity_x" and "velocity.x" are one name.
std::string plain(std::string_view name) {
    std::string text = lowercase(trim_cell(name.substr(0, name.find_first_of("(["))));
    std::erase_if(text, [](char c) { return std::string_view(" \n._-#*").find(c) != std::string::npos; });
    return text.size() == 9 && text.starts_with("position") ? text.substr(8) : text;
}

// The places of the names that fit: the exact one, or else all that are alike.
std::vector<std::size_t> matches_of(std::string_view written, const Cells& names) {
    std::vector<std::size_t> found;
    for (std::size_t n = 0; n < names.size(); ++n) {
        if (names[n] == trim_cell(written)) return {n};
        if (plain(names[n]) == plain(written)) found.push_back(n);
    }
    return found;
}

class TrackReader {
public:
    TrackReader(const Source& file, const Table& breed) : file_(file), breed_(breed) {
        for (const Column& column : breed.columns) fields_.push_back(column.name);
        tracks_.pets.name = breed.name;
    }

    Tracks run() {
        find_header();
        match_columns();
        find_decimal_mark();
        for_each_row([&](const Cells& cells) {
            check_id(cells);
            for (std::size_t n = 0; n < places_.size(); ++n) {
                Column& column = tracks_.pets.columns[n];
                column.values.push_back(value_of(cells[places_[n]], column, places_[n]));
            }
            ++tracks_.pets.size;
        });
        if (tracks_.pets.size == 0)
            throw InputError(fmt::format("{} has a header in row {}, but no rows of `{}` under it",
                                         file_.name, header_row_, breed_.name));
        return std::move(tracks_);
    }

private:
    [[noreturn]] void refuse(std::size_t place, const std::string& message) const {
        const std::string name =
            place < header_.size() ? fmt::format(" (`{}`)", trim_cell(header_[place])) : "";
        throw InputError(
            fmt::format("{}, row {}, column {}{}: {}", file_.name, row_, place + 1, name, message));
    }

    // The header is the row, and the delimiter the character, that give the most names of fields.
    void find_header() {
        std::pair<std::ptrdiff_t, std::size_t> best{0, SIZE_MAX};
        for (const char delimiter : {';', '\t', ',', '|'}) {
            CsvReader reader(file_.text, delimiter);
            for (Cells cells; reader.row() < most_title_rows && reader.read(cells);) {
                const auto is_field = [&](const std::string& cell) {
                    return !matches_of(cell, fields_).empty();
                };
                const std::pair score(std::ranges::count_if(cells, is_field), cells.size());
                if (score <= best) continue;
                best = score;
                header_ = cells;
                header_row_ = row_ = reader.row();
                delimiter_ = delimiter;
            }
        }
        if (header_.empty())
            throw InputError(fmt::format("{} has no header that names a field of `{}`: {}", file_.name,
                                         breed_.name, list_of(fields_)));
    }

    void match_columns() {
        Cells unused;
        for (std::size_t place = 0; place < header_.size(); ++place) {
            const std::vector<std::size_t> found = matches_of(header_[place], fields_);
            if (found.size() > 1)
                refuse(place, fmt::format("this could be `{}` or `{}`; write it as the model does",
                                          fields_[found[0]], fields_[found[1]]));
            const Column* field = found.empty() ? nullptr : &breed_.columns[found.front()];
            if (field == nullptr && plain(header_[place]) == "breed") {
                breed_place_ = place;
            } else if (field == nullptr || field->type == Column::Type::id) {
                if (field != nullptr && field->name == "id") id_place_ = place;
                if (!trim_cell(header_[place]).empty()) unused.emplace_back(trim_cell(header_[place]));
            } else if (std::ranges::count(tracks_.pets.columns, field->name, &Column::name) > 0) {
                refuse(place, fmt::format("this is a second column for `{}`; keep one", field->name));
            } else {
                tracks_.pets.columns.push_back({field->name, field->type, field->choices});
                places_.push_back(place);
            }
        }
        Cells absent;
        for (const Column& field : breed_.columns) {
            const bool is_minor = field.type == Column::Type::id || field.name == "hidden";
            if (!is_minor && std::ranges::count(tracks_.pets.columns, field.name, &Column::name) == 0)
                absent.push_back(field.name);
        }
        if (!unused.empty())
            tracks_.notes.push_back(
                fmt::format("note: {}: not loaded: {}", file_.name, list_of(unused, "and")));
        if (!absent.empty())
            tracks_.notes.push_back(fmt::format("note: {}: no column, so left as new pets have them: {}",
                                                file_.name, list_of(absent, "and")));
    }

    template <class Visit>
    void for_each_row(Visit visit) {
        CsvReader reader(file_.text, delimiter_);
        for (Cells cells; reader.read(cells);) {
            row_ = reader.row();
            if (reader.ended_in_quotes()) refuse(cells.size() - 1, "this cell's quotes are never closed");
            while (!cells.empty() && trim_cell(cells.back()).empty()) cells.pop_back();
            if (row_ <= header_row_ || cells.empty()) continue;
            if (cells.size() > header_.size()) {
                refuse(header_.size(),
                       "this row has more cells than the header; a decimal comma needs quotes, or semicolons "
                       "between cells");
            }
            cells.resize(header_.size());
            if (!breed_place_ || plain(cells[*breed_place_]) == plain(breed_.name)) visit(cells);
        }
    }

    // One number that can be read only one way settles it for the whole file.
    void find_decimal_mark() {
        for_each_row([&](const Cells& cells) {
            for (std::size_t n = 0; !mark_ && n < places_.size(); ++n) {
                if (tracks_.pets.columns[n].type != Column::Type::number) continue;
                const bool suits_a_point = sheet_number(cells[places_[n]], '.').has_value();
                if (suits_a_point != sheet_number(cells[places_[n]], ',').has_value())
                    mark_ = suits_a_point ? '.' : ',';
            }
        });
    }

    [[nodiscard]] double number_in(const std::string& cell, std::size_t place) const {
        // Semicolons are used where the comma is the decimal mark.
        const char usual = delimiter_ == ';' ? ',' : '.';
        const char mark = mark_.value_or(usual);
        const char other = mark == '.' ? ',' : '.';
        const std::optional<double> number = sheet_number(cell, mark);
        const std::optional<double> otherwise = sheet_number(cell, other);
        if (!number && otherwise)
            refuse(place, fmt::format("`{}` has `{}` as its decimal mark, but earlier numbers have `{}`",
                                      cell, other, mark));
        if (!number) refuse(place, fmt::format("`{}` is not a number", cell));
        if (!mark_ && otherwise && cell.find(other) != std::string::npos) {
            refuse(place, fmt::format("`{}` could be {} or {}; write it without a thousands separator, or "
                                      "with one more decimal",
                                      cell, number_text(*number), number_text(*otherwise)));
        }
        return *number;
    }

    [[nodiscard]] double value_of(const std::string& cell, const Column& column, std::size_t place) const {
        if (trim_cell(cell).empty()) refuse(place, "this cell is empty; fill it in, or remove its row");
        if (column.type == Column::Type::number) return number_in(cell, place);
        if (column.type == Column::Type::boolean) {
            const std::string word = lowercase(trim_cell(cell));
            if (std::ranges::count(truths, word) > 0) return 1;
            if (std::ranges::count(falsehoods, word) == 0)
                refuse(place, fmt::format("`{}` is neither true nor false", cell));
            return 0;
        }
        const std::vector<std::size_t> found = matches_of(cell, column.choices);
        if (found.size() != 1) refuse(place, fmt::format("`{}` is not {}", cell, list_of(column.choices)));
        return static_cast<double>(found.front());
    }

    void check_id(const Cells& cells) {
        if (!id_place_ || trim_cell(cells[*id_place_]).empty()) return;
        const auto [first, is_new] = rows_by_id_.emplace(trim_cell(cells[*id_place_]), row_);
        if (!is_new)
            refuse(*id_place_,
                   fmt::format("`{}` is also in row {}; each row makes a pet, so keep the rows of one moment",
                               first->first, first->second));
    }

    const Source& file_;
    const Table& breed_;
    Cells fields_;
    Tracks tracks_;

    char delimiter_ = ',';
    std::optional<char> mark_;
    Cells header_;
    std::size_t header_row_ = 0;
    std::size_t row_ = 0;
    std::vector<std::size_t> places_;  // in a row, of each of the table's columns
    std::optional<std::size_t> id_place_;
    std::optional<std::size_t> breed_place_;
    std::map<std::string, std::size_t> rows_by_id_;
};

}  // namespace

Tracks read_tracks(const Source& file, const Table& breed) {
    return TrackReader(file, breed).run();
}

}  // namespace shoal::io
