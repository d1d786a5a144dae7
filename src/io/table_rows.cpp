#include "io/table_rows.hpp"

#include <fmt/format.h>

#include <map>

#include "base/text.hpp"
#include "io/column_names.hpp"
#include "io/csv.hpp"

namespace shoal::io {
namespace {

std::size_t without_empty_end(const TableRows::Cells& cells) {
    std::size_t size = cells.size();
    while (size > 0 && trim_cell(cells[size - 1]).empty()) --size;
    return size;
}

}  // namespace

void TableRows::for_each(const std::function<void(const Cells&)>& visit) {
    const std::size_t width = layout_.header.size();
    const std::size_t named = without_empty_end(layout_.header);
    CsvReader reader(layout_.file.text, layout_.delimiter);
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
            refuse(cells.size(), fmt::format("this row fills {} of the header's {} columns, so it is unclear "
                                             "which is which; leave a cell empty rather than out",
                                             cells.size(), named));
        }
        cells.resize(width);
        if (is_of_this_breed(cells)) visit(cells);
    }
}

bool TableRows::is_of_this_breed(const Cells& cells) const {
    if (!layout_.breed_place) return true;
    const std::size_t place = *layout_.breed_place;
    const std::string_view name = trim_cell(cells[place]);
    if (name.empty()) refuse(place, "this cell is empty; fill it in, or remove its row");
    const std::vector<std::size_t> found = matches_of(name, all_breeds_);
    if (found.size() != 1)
        refuse(place,
               fmt::format("`{}` is not a breed of the model; {}", name, suggest_or_list(name, all_breeds_)));
    return all_breeds_[found.front()] == layout_.breed.name;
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
