#include "tracks/headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/table_rows.hpp"

namespace shoal::tracks {
namespace {

using Names = std::vector<std::string>;

// Of two that do as well, the earlier is taken. The comma is not first, so that in a table of one column it
// can be the decimal mark.
constexpr std::array delimiters{';', '\t', ',', '|', ' '};

bool is_blank(const Names& cells) {
    return std::ranges::all_of(cells, [](const std::string& cell) { return io::trim_cell(cell).empty(); });
}

// Most rows that are tried are of data, and this spares them the comparison of names.
bool may_be_a_name(const std::string& cell) {
    const std::string_view text = io::trim_cell(cell);
    return !text.empty() && text.size() < 200 && !plain_number(text);
}

bool names_any_axis(const std::string& name) {
    return io::names_an_axis(name, "x") || io::names_an_axis(name, "y") || io::names_an_axis(name, "z");
}

// Between spaces, the mark of a comment and a unit in brackets are no columns of their own.
Names tidy_names(Names cells, char delimiter) {
    std::string& first = cells.front();
    first.erase(0, first.find_first_not_of("#% "));
    if (delimiter != ' ') return cells;
    Names names;
    for (std::string& cell : cells) {
        if (!names.empty() && (cell.starts_with('(') || cell.starts_with('['))) {
            names.back() += ' ' + cell;
        } else if (!cell.empty()) {
            names.push_back(std::move(cell));
        }
    }
    return names;
}

// Its first row that is neither blank nor a comment. It leaves the reader after that.
Names next_filled_row(io::CsvReader& reader, char delimiter, std::size_t width) {
    constexpr std::size_t most_passed = 1000;
    Names cells;
    for (const std::size_t first = reader.row(); reader.row() < first + most_passed;) {
        if (io::starts_with_comment(reader.rest(), delimiter, width)) {
            reader.skip_line();
        } else if (!reader.read(cells) || !is_blank(cells)) {
            break;
        }
    }
    return cells;
}

class HeaderFinder {
public:
    HeaderFinder(const SourceView& file, const Table& fields, const io::ColumnChoices& choices)
        : file_(file), breed_(fields.name), choices_(choices) {
        for (const Column& column : fields.columns) {
            fields_.push_back(column.name);
            wanted_.insert(io::plain_name(column.name));
        }
        for (const auto& [field, name] : choices.names) chosen_.insert(io::plain_name(name));
        chosen_.erase("");
    }

    io::TableHeader run() {
        constexpr std::size_t most_title_rows = 100;
        for (io::CsvReader lines(file_.text, ','); lines.row() < most_title_rows && !lines.rest().empty();) {
            for (const char delimiter : delimiters) try_row(lines.rest(), lines.row(), delimiter);
            lines.skip_line();
        }
        if (score_.fields == 0 && !pair_of_axes(best_.names)) refuse();
        pass_rows_of_units();
        return best_;
    }

private:
    struct Score {
        std::ptrdiff_t fields = 0;
        std::ptrdiff_t likely_names = 0;  // such as `frame` and `head_x`
        bool fits_next_row = false;
        bool has_firm_delimiter = false;
        std::size_t width = 0;

        auto operator<=>(const Score&) const = default;
    };

    [[nodiscard]] bool is_chosen(const std::string& cell) const {
        return !chosen_.empty() && chosen_.contains(io::plain_name(cell));
    }

    [[nodiscard]] Score score_of(const Names& names) const {
        Score score{.width = names.size()};
        for (const std::string& name : names) {
            if (!may_be_a_name(name)) continue;
            const bool is_field = wanted_.contains(io::plain_name(name)) || is_chosen(name) ||
                                  std::ranges::count(fields_, io::tracked_field(name)) > 0;
            if (is_field) {
                ++score.fields;
            } else if (io::moment_named(name) || io::names_an_identity(name) || names_any_axis(name)) {
                ++score.likely_names;
            }
        }
        return score;
    }

    // A header in a comment may have commas between its names although the rows have spaces, as NumPy's has.
    static std::optional<char> delimiter_that_fits(std::string_view body, char own, std::size_t width,
                                                   bool is_in_comment) {
        const auto fits = [&](char delimiter) {
            io::CsvReader reader(body, delimiter);
            return next_filled_row(reader, delimiter, width).size() == width;
        };
        if (fits(own)) return own;
        if (!is_in_comment || width < 2) return std::nullopt;
        for (const char other : delimiters) {
            if (fits(other)) return other;
        }
        return std::nullopt;
    }

    void try_row(std::string_view text, std::size_t rows_above, char delimiter) {
        io::CsvReader reader(text, delimiter, rows_above);
        Names names;
        reader.read(names);
        names = tidy_names(std::move(names), delimiter);
        if (is_blank(names)) return;

        Score score = score_of(names);
        if (std::pair(score.fields, score.likely_names) < std::pair(score_.fields, score_.likely_names))
            return;
        const std::optional<char> fitting = delimiter_that_fits(
            reader.rest(), delimiter, names.size(), text.starts_with('#') || text.starts_with('%'));
        // Any sentence has spaces between its words.
        if (delimiter == ' ' && !fitting) return;
        score.fits_next_row = fitting.has_value() && names.size() > 1;
        score.has_firm_delimiter = delimiter != ' ';
        if (score <= score_) return;
        score_ = score;
        best_ = {.delimiter = fitting.value_or(delimiter),
                 .row = reader.row(),
                 .names = std::move(names),
                 .body = file_.text.size() - reader.rest().size(),
                 .rows_above = reader.row(),
                 .has_comments = true};
    }

    // TrackMate repeats its names in other words before it gives the units. Only the cells under positions
    // are judged, since elsewhere `m` may well be a value.
    [[nodiscard]] bool is_more_header(const Names& cells) const {
        // A row that lacks even its frame is no row of data, so its units need not be known ones.
        const auto has_digit = [](const std::string& cell) {
            return cell.find_first_of("0123456789") != std::string::npos;
        };
        const auto names_a_moment = [](const std::string& name) {
            return io::moment_named(name).has_value();
        };
        const bool is_all_words =
            std::ranges::none_of(cells, has_digit) && std::ranges::any_of(best_.names, names_a_moment);

        bool has_any = false;
        for (std::size_t place = 0; place < std::min(cells.size(), best_.names.size()); ++place) {
            const std::string& name = best_.names[place];
            const std::string& cell = cells[place];
            const bool is_axis = io::tracked_field(name).size() == 1 || names_any_axis(name) ||
                                 (choices_.names.contains("x") && name == choices_.names.at("x"));
            if (!is_axis || io::trim_cell(cell).empty()) continue;
            if (!may_be_a_name(cell) || !(is_all_words || io::is_unit(cell) || names_any_axis(cell)))
                return false;
            has_any = true;
        }
        return has_any;
    }

    void pass_rows_of_units() {
        constexpr int most_rows = 4;
        io::CsvReader reader(file_.text.substr(best_.body), best_.delimiter, best_.rows_above);
        for (int n = 0; n < most_rows; ++n) {
            Names cells = next_filled_row(reader, best_.delimiter, best_.names.size());
            if (!is_more_header(cells)) return;
            best_.units = std::move(cells);
            best_.body = file_.text.size() - reader.rest().size();
            best_.rows_above = reader.row();
        }
    }

    [[noreturn]] void refuse() const {
        constexpr std::size_t most_listed = 40;
        Names found;
        for (const std::string& name : best_.names) {
            if (may_be_a_name(name) && found.size() < most_listed) found.emplace_back(io::trim_cell(name));
        }
        const std::string problem =
            breed_.empty()
                ? "has no header that names `x` and `y`"
                : fmt::format("has no header that names a field of `{}`: {}", breed_, list_of(fields_));
        const std::string advice =
            found.size() < 2
                ? "Give it a first row that names its columns, such as `frame,id,x,y`."
                : fmt::format("Row {} has {}. Say which are the position, as in {}", best_.row,
                              list_of(found, "and"), choices_.spelt({{"x", "NAME"}, {"y", "NAME"}}));
        throw InputError(fmt::format("{} {}\n{}", file_.name, problem, advice));
    }

    const SourceView& file_;
    std::string breed_;
    const io::ColumnChoices& choices_;
    Names fields_;
    std::set<std::string> wanted_;  // the plain names of the fields
    std::set<std::string> chosen_;  // and of the columns that are chosen
    io::TableHeader best_;
    Score score_;
};

}  // namespace

io::TableHeader find_header(const SourceView& file, const Table& fields, const io::ColumnChoices& choices) {
    if (std::optional<io::TableHeader> wide = find_wide_header(file)) return std::move(*wide);
    return HeaderFinder(file, fields, choices).run();
}

std::optional<std::array<std::string, 2>> pair_of_axes(const std::vector<std::string>& names) {
    std::array<std::string, 2> pair;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto found = std::ranges::find_if(names, [&](const std::string& name) {
            return io::names_an_axis(name, axis == 0 ? "x" : "y") &&
                   !io::tracked_field(name).starts_with("velocity");
        });
        if (found == names.end()) return std::nullopt;
        pair[axis] = io::trim_cell(*found);
    }
    return pair[0] == pair[1] ? std::nullopt : std::optional(pair);
}

}  // namespace shoal::tracks
