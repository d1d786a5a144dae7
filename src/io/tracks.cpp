#include "io/tracks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include <ranges>
#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/list_columns.hpp"
#include "io/sheet_values.hpp"
#include "io/track_layout.hpp"

namespace shoal::io {
namespace {

using Cells = std::vector<std::string>;

std::size_t without_empty_end(const Cells& cells) {
    std::size_t size = cells.size();
    while (size > 0 && trim_cell(cells[size - 1]).empty()) --size;
    return size;
}

bool look_like_radians(const std::vector<double>& angles) {
    constexpr std::size_t fewest_to_judge = 5;
    const auto is_small = [](double angle) { return std::abs(angle) <= 2 * std::numbers::pi + 0.01; };
    const auto is_whole = [](double angle) { return angle == std::floor(angle); };
    return angles.size() >= fewest_to_judge && std::ranges::all_of(angles, is_small) &&
           !std::ranges::all_of(angles, is_whole);
}

class TrackReader {
public:
    TrackReader(const Source& file, const Table& breed, const std::vector<std::string>& all_breeds)
        : file_(file), all_breeds_(all_breeds), layout_(file, breed), tracks_{{breed.name}, layout_.notes()} {
        for (const auto& [place, field] : layout_.loaded) tracks_.pets.columns.push_back(empty_like(*field));
    }

    Tracks run() {
        check_one_moment();
        find_decimal_mark();
        for_each_row([&](const Cells& cells) {
            for (std::size_t n = 0; n < layout_.loaded.size(); ++n) {
                Column& column = tracks_.pets.columns[n];
                const std::size_t place = layout_.loaded[n].place;
                if (column.lengths) {
                    column.lengths->push_back(add_list(cells[place], column, place));
                } else {
                    column.values.push_back(value_of(cells[place], column, place));
                }
            }
            ++tracks_.pets.size;
        });
        if (tracks_.pets.size == 0)
            throw InputError(fmt::format("{} has a header in row {}, but no rows of `{}` under it",
                                         file_.name, layout_.header_row, tracks_.pets.name));
        convert_headings();
        return std::move(tracks_);
    }

private:
    [[noreturn]] void refuse(std::size_t place, const std::string& message) const {
        layout_.refuse(row_, place, message);
    }

    template <class Visit>
    void for_each_row(Visit visit) {
        const std::size_t width = layout_.header.size();
        const std::size_t named = without_empty_end(layout_.header);
        CsvReader reader(file_.text, layout_.delimiter);
        for (Cells cells; reader.read(cells);) {
            row_ = reader.row();
            if (reader.ended_in_quotes()) refuse(cells.size() - 1, "this cell's quotes are never closed");
            const std::size_t filled = without_empty_end(cells);
            if (row_ <= layout_.header_row || filled == 0) continue;
            if (filled > width) {
                refuse(width,
                       "this row has more cells than the header; a decimal comma needs quotes, or semicolons "
                       "between cells");
            }
            if (cells.size() < named) {
                refuse(cells.size(),
                       fmt::format("this row fills {} of the header's {} columns, so it is unclear "
                                   "which is which; leave a cell empty rather than out",
                                   cells.size(), named));
            }
            cells.resize(width);
            if (is_of_this_breed(cells)) visit(cells);
        }
    }

    [[nodiscard]] bool is_of_this_breed(const Cells& cells) const {
        if (!layout_.breed_place) return true;
        const std::size_t place = *layout_.breed_place;
        const std::string_view name = trim_cell(cells[place]);
        if (name.empty()) refuse(place, "this cell is empty; fill it in, or remove its row");
        const std::vector<std::size_t> found = matches_of(name, all_breeds_);
        if (found.size() != 1)
            refuse(place, fmt::format("`{}` is not a breed of the model; {}", name,
                                      suggest_or_list(name, all_breeds_)));
        return all_breeds_[found.front()] == tracks_.pets.name;
    }

    // Each row makes a pet, so a file of whole tracks would make one for each sighting.
    void check_one_moment() {
        if (layout_.moment_places.empty() && layout_.identity_places.empty()) return;
        constexpr std::string_view advice = "each row makes a pet, so keep the rows of one moment";
        std::map<std::size_t, std::map<std::string, std::size_t>> rows_by_text;  // by place
        for_each_row([&](const Cells& cells) {
            for (const std::size_t place : layout_.moment_places) {
                const std::string text(trim_cell(cells[place]));
                if (text.empty()) continue;
                auto& seen = rows_by_text[place];
                if (seen.empty()) seen.emplace(text, row_);
                if (const auto& [first, its_row] = *seen.begin(); first != text)
                    refuse(place, fmt::format("this is `{}`, but row {} has `{}`; {}", text, its_row, first,
                                              advice));
            }
            // Several columns may name a pet together, as a video and a track in it do.
            std::vector<std::string_view> identity;
            identity.reserve(layout_.identity_places.size());
            for (const std::size_t place : layout_.identity_places)
                identity.push_back(trim_cell(cells[place]));
            if (std::ranges::all_of(identity, &std::string_view::empty)) return;
            const std::size_t place = layout_.identity_places.front();
            const auto [first, is_new] =
                rows_by_text[place].emplace(fmt::format("{}", fmt::join(identity, ", ")), row_);
            if (!is_new)
                refuse(place, fmt::format("`{}` is also in row {}; {}", first->first, first->second, advice));
        });
    }

    void find_decimal_mark() {
        for_each_row([&](const Cells& cells) {
            for (const auto& [place, field] : layout_.loaded) {
                if (field->type == Column::Type::number && !field->lengths) mark_.learn_from(cells[place]);
            }
        });
    }

    [[nodiscard]] double number_in(const std::string& cell, std::size_t place) const {
        if (const std::optional<std::string> doubt = mark_.doubt_about(cell)) refuse(place, *doubt);
        const std::optional<double> number = mark_.number_in(cell);
        return number ? *number : infinite_number_in(cell, place);
    }

    [[nodiscard]] double infinite_number_in(const std::string& cell, std::size_t place) const {
        const std::optional<double> number = sheet_infinity(cell);
        if (!number) refuse(place, fmt::format("`{}` is not a number", cell));
        const std::string& field =
            std::ranges::find(layout_.loaded, place, &TrackLayout::Loaded::place)->field->name;
        if (field == "x" || field == "y" || field == "z" || field == "heading")
            refuse(place,
                   fmt::format("`{}` must be finite; if this is a gap in the track, remove its row", field));
        return *number;
    }

    [[nodiscard]] double value_of(const std::string& cell, const Column& column, std::size_t place) const {
        if (trim_cell(cell).empty()) refuse(place, "this cell is empty; fill it in, or remove its row");
        if (column.type == Column::Type::number) return number_in(cell, place);
        if (column.type == Column::Type::boolean) {
            const std::optional<bool> truth = sheet_boolean(cell);
            if (!truth) refuse(place, fmt::format("`{}` is neither true nor false", cell));
            return *truth ? 1 : 0;
        }
        const std::vector<std::size_t> found = matches_of(cell, column.choices);
        if (found.size() != 1) refuse(place, fmt::format("`{}` is not {}", cell, list_of(column.choices)));
        return static_cast<double>(found.front());
    }

    // Elements are parted by commas as Shoal and Python write them, by semicolons where the comma is the
    // decimal mark, or by spaces as NumPy and NetLogo write them.
    [[nodiscard]] Cells elements_in(const std::string& cell, std::size_t place) const {
        const std::string_view text = trim_cell(cell);
        if (text.empty()) refuse(place, "this cell is empty; write an empty list as `[]`");
        if (!text.starts_with('[') || !text.ends_with(']'))
            refuse(place, fmt::format("`{}` is not a list; write one as `[1, 2.5]`, or `[]`", cell));
        const std::string_view inside = trim_cell(text.substr(1, text.size() - 2));
        const char separator = inside.find(';') != std::string::npos   ? ';'
                               : inside.find(',') != std::string::npos ? ','
                                                                       : ' ';

        Cells elements;
        bool has_tight_comma = false;
        bool has_loose_comma = false;
        for (const auto part : std::views::split(inside, separator)) {
            const std::string_view element(part.begin(), part.end());
            if (separator == ',' && !elements.empty())
                (element.starts_with(' ') ? has_loose_comma : has_tight_comma) = true;
            if (separator != ' ' || !trim_cell(element).empty()) elements.emplace_back(trim_cell(element));
        }
        const bool may_be_a_mark = has_loose_comma || mark_.is_comma();
        if (has_tight_comma && may_be_a_mark && inside.find('.') == std::string::npos)
            refuse(
                place,
                fmt::format("a comma in `{}` could be a decimal mark; write `[1.5, 2]` or `[1,5; 2]`", cell));
        return elements;
    }

    // Returns its length.
    std::size_t add_list(const std::string& cell, Column& column, std::size_t place) const {
        const Cells elements = elements_in(cell, place);
        for (std::string element : elements) {
            if (element.empty()) refuse(place, fmt::format("`{}` has an empty element", cell));
            if (column.type != Column::Type::number) {
                if (element.size() > 2 && element.starts_with('\''))
                    element = element.substr(1, element.size() - 2);
                column.values.push_back(value_of(element, column, place));
                continue;
            }
            const bool has_comma = element.find(',') != std::string::npos;
            const std::optional<double> number = sheet_number(element, has_comma ? ',' : '.');
            column.values.push_back(number ? *number : infinite_number_in(element, place));
        }
        return elements.size();
    }

    // A heading is the one field whose unit Shoal knows.
    void convert_headings() {
        const auto column = std::ranges::find(tracks_.pets.columns, "heading", &Column::name);
        if (column == tracks_.pets.columns.end()) return;
        const std::string& name = layout_.header[layout_.loaded[column - tracks_.pets.columns.begin()].place];
        if (const double degrees = degrees_in_unit(name); degrees > 0) {
            for (double& heading : column->values) heading *= degrees;
        } else if (look_like_radians(column->values)) {
            tracks_.notes.push_back(
                fmt::format("warning: {}: `{}` is read as degrees, but looks like radians; if it is, name it "
                            "`heading (rad)`",
                            file_.name, trim_cell(name)));
        }
    }

    const Source& file_;
    const std::vector<std::string>& all_breeds_;
    TrackLayout layout_;
    Tracks tracks_;
    DecimalMark mark_{layout_.delimiter};
    std::size_t row_ = 0;
};

}  // namespace

Tracks read_tracks(const Source& file, const Table& breed, const std::vector<std::string>& all_breeds) {
    const Table fields = with_arrays_spread(breed);
    return TrackReader(file, fields, all_breeds).run();
}

}  // namespace shoal::io
