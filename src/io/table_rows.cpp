#include "io/table_rows.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"

namespace shoal::io {
namespace {

template <class Text>
std::size_t without_empty_end(const std::vector<Text>& cells) {
    std::size_t size = cells.size();
    while (size > 0 && trim_cell(cells[size - 1]).empty()) --size;
    return size;
}

}  // namespace

// A row may start with a spreadsheet's `#N/A`, or with an id such as `#7`. A mapped file keeps its CRLF.
bool starts_with_comment(std::string_view text, char delimiter, std::size_t width) {
    if (!text.starts_with('#')) return false;
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line == "#" || line == "#\r" || line.starts_with("# ")) return true;
    if (delimiter == ' ') return !line.starts_with("#N/A");
    return width > 1 && line.find(delimiter) == std::string_view::npos;
}

TableRows TableRows::part(std::string_view lines) const {
    TableRows some = *this;
    some.text_ = lines;
    return some;
}

void TableRows::for_each(const Visit& visit) {
    any_of([&](const Cells& cells) {
        visit(cells);
        return false;
    });
}

bool TableRows::any_of(const Test& test) {
    return any_of_all_breeds([&](const Cells& cells) {
        return is_of_this_breed(cells) && (!is_wanted_ || is_wanted_(cells)) && test(cells);
    });
}

bool TableRows::any_of_all_breeds(const Test& test) {
    const TableHeader& header = layout_.header;
    const std::vector<std::string>& names = header.animals.empty() ? header.names : header.wide_names;
    const std::size_t named = without_empty_end(names);
    CsvReader reader(text_, header.delimiter, header.rows_above);
    for (Cells cells;;) {
        while (header.has_comments && starts_with_comment(reader.rest(), header.delimiter, names.size()))
            reader.skip_line();
        if (!reader.read(cells)) return false;
        row_ = reader.row();
        animal_ = nullptr;
        if (reader.ended_in_quotes()) refuse(cells.size() - 1, open_quotes_message);
        const std::size_t filled = without_empty_end(cells);
        if (row_ <= header.row || filled == 0) continue;
        if (cells.size() != names.size()) check_width(cells, filled, names.size(), named);
        cells.resize(names.size());
        if (header.animals.empty() ? test(cells) : any_of_animals(cells, test)) return true;
    }
}

void TableRows::check_width(const Cells& cells, std::size_t filled, std::size_t width,
                            std::size_t named) const {
    if (filled > width) {
        refuse(width, layout_.header.delimiter == ' '
                          ? "this row has more cells than the header; text with a space in it needs quotes"
                          : extra_cells_message);
    }
    if (cells.size() < named) {
        refuse(cells.size(), fmt::format("this row fills {} of the header's {} columns, so it is unclear "
                                         "which is which; leave a cell empty rather than out",
                                         cells.size(), named));
    }
}

bool TableRows::any_of_animals(const Cells& wide_row, const Test& test) {
    for (const TableHeader::Animal& animal : layout_.header.animals) {
        animal_ = &animal;
        cells_of_animal_.clear();
        for (const std::optional<std::size_t>& source : animal.sources)
            cells_of_animal_.push_back(source ? wide_row[*source] : "");
        cells_of_animal_[1] = animal.id;
        if (test(cells_of_animal_)) return true;
    }
    return false;
}

void TableRows::refuse(std::size_t place, const std::string& message) const {
    const std::vector<std::string>& names = layout_.header.wide_names;
    if (names.empty()) layout_.refuse(row_, place, message);
    if (animal_ != nullptr) place = animal_->sources[place].value_or(0);
    const std::string name = place < names.size() ? fmt::format(" (`{}`)", names[place]) : "";
    throw InputError(
        fmt::format("{}, row {}, column {}{}: {}", layout_.file.name, row_, place + 1, name, message));
}

bool TableRows::is_of_this_breed(const Cells& cells) {
    if (!layout_.breed_place) return true;
    const std::size_t place = *layout_.breed_place;
    const std::string_view name = trim_cell(cells[place]);
    if (const auto known = is_this_breed_.find(name); known != is_this_breed_.end()) return known->second;

    if (name.empty()) refuse(place, empty_cell_message);
    const std::vector<std::size_t> found = matches_of(name, all_breeds_);
    if (found.size() != 1)
        refuse(place,
               fmt::format("`{}` is not a breed of the model; {}", name, suggest_or_list(name, all_breeds_)));
    return is_this_breed_[std::string(name)] = all_breeds_[found.front()] == layout_.breed.name;
}

void TableRows::check_one_moment(std::string_view advice) {
    if (layout_.moment_places.empty()) return;
    std::map<std::size_t, std::pair<std::string, std::size_t>> first_seen;  // a text and its row, by place
    for_each([&](const Cells& cells) {
        for (const std::size_t place : layout_.moment_places) {
            const std::string_view text = trim_cell(cells[place]);
            if (text.empty()) continue;
            const auto& [first, its_row] = first_seen.try_emplace(place, text, row_).first->second;
            if (first != text)
                refuse(place,
                       fmt::format("this is `{}`, but row {} has `{}`; {}", text, its_row, first, advice));
        }
    });
}

}  // namespace shoal::io
