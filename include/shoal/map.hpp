// A grid of values that fills a patch field before setup.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace shoal {

/// Where a map came from, for messages and records.
struct MapOrigin {
    std::string name;    ///< such as its file's
    std::string sha256;  ///< of its file, in hexadecimal
};

/// It never changes, so copies are cheap and any threads may share it. One of another size than the world's
/// is stretched to it by nearest cell.
class Map {
public:
    enum class Kind : std::uint8_t {
        numbers,     ///< a boolean is true where it is not 0, and an enum takes its value at that place
        brightness,  ///< from 0 to 1; a boolean is true where it is below a half
    };

    /// One cell, with no data.
    Map();

    /// The cells go row by row from the top. One that is NaN has no data, and leaves the field's default.
    /// Throws InputError unless they are one or more whole rows.
    Map(std::size_t columns, std::vector<double> cells, Kind kind = Kind::numbers, MapOrigin origin = {});

    [[nodiscard]] std::size_t columns() const { return columns_; }
    [[nodiscard]] std::size_t rows() const { return cells_->size() / columns_; }
    [[nodiscard]] const std::vector<double>& cells() const { return *cells_; }
    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] const MapOrigin& origin() const { return origin_; }

private:
    std::size_t columns_;
    std::shared_ptr<const std::vector<double>> cells_;
    Kind kind_;
    MapOrigin origin_;
};

/// By the name of the field. A vector has one for each axis, such as "flow.x".
using Maps = std::map<std::string, Map>;

}  // namespace shoal
#pragma GCC visibility pop
