#include "shoal/map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "shoal/error.hpp"

namespace shoal {

Map::Map() : Map(1, {std::nan("")}) {}

Map::Map(std::size_t columns, std::vector<double> cells, Kind kind, MapOrigin origin)
    : columns_(columns),
      cells_(std::make_shared<const std::vector<double>>(std::move(cells))),
      kind_(kind),
      origin_(std::move(origin)) {
    if (columns == 0 || cells_->empty() || cells_->size() % columns != 0) {
        throw InputError(fmt::format("a map needs one or more whole rows, but has {} cells in rows of {}",
                                     cells_->size(), columns));
    }
}

}  // namespace shoal
