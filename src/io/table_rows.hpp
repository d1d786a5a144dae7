// The rows of a table of pets or links that belong to one breed.
#pragma once

#include <functional>

#include "io/table_layout.hpp"

namespace shoal::io {

// A row has a cell for each column of the header. Its methods throw InputError with the row and column.
class TableRows {
public:
    using Cells = std::vector<std::string>;

    // Rows of the other breeds are passed over. Both arguments must outlive this.
    TableRows(const TableLayout& layout, const std::vector<std::string>& all_breeds)
        : layout_(layout), all_breeds_(all_breeds) {}

    void for_each(const std::function<void(const Cells&)>& visit);

    // Refuses a table that has several frames or times, with that advice.
    void check_one_moment(std::string_view advice);

    // These two are of the row that is being visited.
    [[nodiscard]] std::size_t row() const { return row_; }
    [[noreturn]] void refuse(std::size_t place, const std::string& message) const {
        layout_.refuse(row_, place, message);
    }

private:
    [[nodiscard]] bool is_of_this_breed(const Cells& cells) const;

    const TableLayout& layout_;
    const std::vector<std::string>& all_breeds_;
    std::size_t row_ = 0;
};

}  // namespace shoal::io
