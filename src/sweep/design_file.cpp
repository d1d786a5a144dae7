#include "sweep/design_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"
#include "io/sheet_values.hpp"
#include "sweep/design.hpp"

namespace shoal::sweep {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t most_file_bytes = std::size_t{256} << 20;
constexpr std::size_t most_title_rows = 100;

bool is_filled(const std::string& cell) {
    return !io::trim_cell(cell).empty();
}

// pandas calls a column that had no name `Unnamed: 0`.
bool is_a_name(const std::string& cell) {
    return is_filled(cell) && !io::trim_cell(cell).starts_with("Unnamed: ");
}

struct Header {
    char delimiter = ',';
    std::size_t row = 0;
    Cells names;
};

// The header is the row, and the delimiter the character, that name the most params. If no row names any,
// the first with the most cells is taken, so that its names can be refused.
Header find_header(const std::string& text, const Model& model) {
    std::vector<std::string> params;
    for (const Param& param : model.declarations().params) params.push_back(param.name);
    const auto is_param = [&](const std::string& cell) { return !io::matches_of(cell, params).empty(); };

    Header header;
    std::pair<std::ptrdiff_t, std::size_t> best{0, 0};
    // The comma is not first, so that in a file of one column it can be the decimal mark.
    for (const char delimiter : {';', '\t', ',', '|'}) {
        io::CsvReader reader(text, delimiter);
        bool is_first = true;
        for (Cells cells; reader.row() < most_title_rows && reader.read(cells);) {
            if (std::ranges::none_of(cells, is_filled)) continue;
            const std::pair score(std::ranges::count_if(cells, is_param), cells.size());
            if (score > best && (is_first || score.first > 0)) {
                best = score;
                header = {delimiter, reader.row(), cells};
            }
            is_first = false;
        }
    }
    return header;
}

class DesignReader {
public:
    DesignReader(const std::string& path, const Model& model)
        : path_(path),
          text_(read_text(path, most_file_bytes)),
          header_(find_header(text_, model)),
          mark_(header_.names.size() > 1 ? header_.delimiter : ',') {
        match_columns(model);
    }

    Points read() {
        const std::size_t count = survey();
        for (Varied& column : columns_) column.values.reserve(count);
        for_each_row([&](const Cells& cells) {
            auto column = columns_.begin();
            for (std::size_t place = 0; place < cells.size(); ++place) {
                const std::string_view cell = io::trim_cell(cells[place]);
                if (params_[place] != nullptr) {
                    (column++)->values.push_back(value_in(cell, place));
                } else if (!cell.empty() && !(column == columns_.begin() && may_be_a_label(cell))) {
                    refuse(place, fmt::format("`{:.80}` is in a column that has no name", cell));
                }
            }
        });
        return Points(std::move(columns_));
    }

private:
    [[noreturn]] void refuse(std::size_t place, const std::string& message) const {
        const bool has_name = place < header_.names.size() && is_filled(header_.names[place]);
        const std::string name =
            has_name ? fmt::format(" (`{:.80}`)", io::trim_cell(header_.names[place])) : "";
        throw InputError(fmt::format("{}, row {}, column {}{}: {}", path_, row_, place + 1, name, message));
    }

    void match_columns(const Model& model) {
        row_ = header_.row;
        params_.resize(header_.names.size());
        for (std::size_t place = 0; place < params_.size(); ++place) {
            if (!is_a_name(header_.names[place])) continue;
            const std::string name = fmt::format("{:.200}", io::trim_cell(header_.names[place]));
            try {
                params_[place] = &param_of_column(name, model, columns_);
            } catch (const InputError& error) {
                const bool is_value = mark_.number_in(name).has_value();
                refuse(place,
                       is_value ? "a design starts with a header, which names its params" : error.what());
            }
            columns_.push_back({params_[place]->name});
            named_width_ = place + 1;
        }
        if (columns_.empty())
            throw InputError(fmt::format("{} has no header; its first row must name the params", path_));
    }

    // Each row that is visited has a cell for each column of the header.
    void for_each_row(const std::function<void(const Cells&)>& visit) {
        io::CsvReader reader(text_, header_.delimiter);
        for (Cells cells; !reader.rest().empty();) {
            // pandas writes a missing value so in a table of one column, lest it pass for a blank line.
            const bool is_one_empty_cell = params_.size() == 1 && reader.rest().starts_with("\"\"");
            reader.read(cells);
            row_ = reader.row();
            if (reader.ended_in_quotes()) refuse(cells.size() - 1, io::open_quotes_message);
            // Sorting a whole file can leave its header among the points, which must not pass for titles.
            if (row_ < header_.row && is_a_point(cells))
                refuse(0, fmt::format("this point is above the header, which is in row {}", header_.row));
            const bool is_blank = !is_one_empty_cell && std::ranges::none_of(cells, is_filled);
            if (row_ <= header_.row || is_blank) continue;
            if (cells.size() < named_width_) refuse(cells.size(), "the row ends before this column");
            for (std::size_t place = params_.size(); place < cells.size(); ++place) {
                if (!is_filled(cells[place])) continue;
                refuse(place, io::extra_cells_message);
            }
            cells.resize(params_.size());
            visit(cells);
        }
    }

    // Counts the points, and settles the decimal mark.
    std::size_t survey() {
        std::size_t count = 0;
        for_each_row([&](const Cells& cells) {
            if (++count > most_runs)
                throw InputError(
                    fmt::format("{} has too many points; a sweep has at most 10 million runs", path_));
            for (std::size_t place = 0; place < cells.size(); ++place) {
                if (params_[place] != nullptr) mark_.learn_from(cells[place]);
            }
        });
        if (count == 0)
            throw InputError(
                fmt::format("{} has a header in row {}, but no points under it", path_, header_.row));
        return count;
    }

    // pandas and R label the rows in a first column with no name. A fraction there is more likely to be the
    // value of a param whose name was lost.
    [[nodiscard]] bool may_be_a_label(std::string_view cell) const {
        const std::optional<double> number = mark_.number_in(cell);
        return !number || *number == std::floor(*number);
    }

    [[nodiscard]] bool is_a_point(const Cells& cells) const {
        if (cells.size() < named_width_) return false;
        try {
            for (std::size_t place = 0; place < named_width_; ++place) {
                if (params_[place] != nullptr) std::ignore = value_in(io::trim_cell(cells[place]), place);
            }
        } catch (const InputError&) {
            return false;
        }
        return true;
    }

    [[nodiscard]] ParamValue value_in(std::string_view cell, std::size_t place) const {
        const Param& param = *params_[place];
        if (cell.empty()) refuse(place, io::empty_cell_message);
        if (std::holds_alternative<double>(param.value)) {
            if (const std::optional<std::string> doubt = mark_.doubt_about(cell)) refuse(place, *doubt);
            if (const std::optional<double> number = mark_.number_in(cell)) return *number;
            refuse(place, fmt::format("`{:.80}` is not a number", cell));
        }
        if (std::holds_alternative<bool>(param.value)) {
            if (const std::optional<bool> truth = io::sheet_boolean(cell)) return *truth;
            refuse(place, fmt::format("`{:.80}` is neither true nor false", cell));
        }
        const std::vector<std::size_t> found = io::matches_of(cell, param.choices);
        if (found.size() != 1) refuse(place, fmt::format("`{:.80}` is not {}", cell, list_of(param.choices)));
        return param.choices[found.front()];
    }

    std::string path_;
    std::string text_;
    Header header_;
    io::DecimalMark mark_;
    std::vector<const Param*> params_;  // for each cell of the header; null if it has no name
    std::size_t named_width_ = 0;       // up to the last name
    std::vector<Varied> columns_;
    std::size_t row_ = 0;  // the one that is being read
};

}  // namespace

Points read_points(const std::string& path, const Model& model) {
    return DesignReader(path, model).read();
}

}  // namespace shoal::sweep
