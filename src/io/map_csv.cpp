// A plain matrix of numbers as a map.
#include <fmt/format.h>

#include "io/map_formats.hpp"
#include "io/matrix_layout.hpp"
#include "io/sheet_values.hpp"
#include "shoal/error.hpp"

namespace shoal::io {

Raster read_csv_map(const Source& file) {
    const MatrixLayout layout(file);
    DecimalMark mark(layout.delimiter());
    layout.for_each_cell([&](const std::string& cell, std::size_t, std::size_t) { mark.learn_from(cell); });

    Raster raster{.columns = layout.columns(), .warnings = layout.warnings};
    raster.cells.reserve(layout.columns() * layout.rows());
    layout.for_each_cell([&](const std::string& cell, std::size_t row, std::size_t column) {
        if (const std::optional<std::string> doubt = mark.doubt_about(cell))
            throw InputError(at_cell(file.name, row, column, *doubt));
        const std::optional<double> value = matrix_value(cell, mark);
        if (!value) {
            const bool may_be_a_label = raster.cells.size() < raster.columns || column == 1;
            const char* advice = may_be_a_label ? "; a map is a plain matrix, with no labels" : "";
            throw InputError(at_cell(file.name, row, column,
                                     fmt::format("{} is not a number{}", quoted_cell(cell), advice)));
        }
        raster.cells.push_back(*value);
    });
    return raster;
}

}  // namespace shoal::io
