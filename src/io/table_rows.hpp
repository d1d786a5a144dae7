// The rows of a table of pets or links that belong to one breed.
#pragma once

#include <functional>

#include "io/table_layout.hpp"

namespace shoal::io {

// A row has a cell for each column of the header. Its methods throw InputError with the row and column.
class TableRows {
public:
    using Cells = std::vector<std::string_view>;  // they last while their row is being visited
    using Visit = std::function<void(const Cells&)>;
    using Test = std::function<bool(const Cells&)>;

    // Rows of the other breeds are passed over. The layout must outlive this.
    TableRows(const TableLayout& layout, std::vector<std::string> all_breeds)
        : layout_(layout),
          all_breeds_(std::move(all_breeds)),
          text_(layout.file.text.substr(layout.header.body)) {}

    [[nodiscard]] std::string_view text() const { return text_; }

    // The rows in some whole lines of that text. Their numbers are not the file's.
    [[nodiscard]] TableRows part(std::string_view lines) const;

    // From now on, only the rows that pass are visited.
    void keep_only(Test test) { is_wanted_ = std::move(test); }

    void for_each(const Visit& visit);

    // These two stop at the first row that passes. The second sees the rows of every breed.
    bool any_of(const Test& test);
    bool any_of_all_breeds(const Test& test);

    [[nodiscard]] bool is_of_this_breed(const Cells& cells);

    // Refuses a table that has several frames or times, with that advice.
    void check_one_moment(std::string_view advice);

    // These two are of the row that is being visited.
    [[nodiscard]] std::size_t row() const { return row_; }
    [[noreturn]] void refuse(std::size_t place, const std::string& message) const;

private:
    void check_width(const Cells& cells, std::size_t filled, std::size_t width, std::size_t named) const;
    bool any_of_animals(const Cells& wide_row, const Test& test);

    const TableLayout& layout_;
    std::vector<std::string> all_breeds_;
    std::string_view text_;
    std::map<std::string, bool, std::less<>> is_this_breed_;  // by the ways in which breeds are written
    Test is_wanted_;
    std::size_t row_ = 0;
    const TableHeader::Animal* animal_ = nullptr;  // of a wide row
    Cells cells_of_animal_;
};

// Whether the first line of a text is a comment, if the header of its table has that many names.
bool starts_with_comment(std::string_view text, char delimiter, std::size_t width);

}  // namespace shoal::io
