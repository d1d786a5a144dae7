#include "io/maps.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/map_formats.hpp"
#include "shoal/error.hpp"
#include "sim/sha256.hpp"

namespace shoal::io {
namespace {

constexpr std::size_t most_map_bytes = std::size_t{1} << 30;

std::string map_extension_of(const std::string& path) {
    std::string extension = extension_of(path);
    if (extension == ".png" || extension == ".asc" || extension == ".csv" || extension == ".txt")
        return extension;
    throw InputError(fmt::format("a map's file must end in .png, .asc, .csv or .txt, unlike `{}`", path));
}

Raster raster_of(std::string_view bytes, const std::string& path, const std::string& extension) {
    if (bytes.empty()) throw InputError(fmt::format("{} is empty", path));
    if (extension == ".png") return read_png_map(bytes, path);

    const Source file{path, decode_text(bytes, path)};
    if (trim(file.text).empty()) throw InputError(fmt::format("{} is empty", path));
    if (extension == ".asc") return read_esri_map(file);
    // ArcGIS often names its grids .txt, and as a drawing one would be all zeros.
    if (has_esri_header(file.text))
        throw InputError(fmt::format("{} is an ESRI grid, so its name must end in .asc", path));
    return extension == ".csv" ? read_csv_map(file) : read_text_map(file);
}

}  // namespace

MapFile parse_map(std::string_view bytes, const std::string& path) {
    const std::string extension = map_extension_of(path);
    Raster raster = raster_of(bytes, path, extension);
    if (raster.cells.empty()) throw InputError(fmt::format("{} has no cells", path));
    if (std::ranges::all_of(raster.cells, [](double cell) { return std::isnan(cell); }))
        raster.warnings.push_back(fmt::format("{} has no data in any cell, so it changes nothing", path));

    const Map::Kind kind = extension == ".png" ? Map::Kind::brightness : Map::Kind::numbers;
    return {Map(raster.columns, std::move(raster.cells), kind, {path, sha256_of(bytes)}),
            std::move(raster.warnings)};
}

MapFile read_map(const std::string& path) {
    map_extension_of(path);  // so that a huge file of another kind is never read
    return parse_map(read_file(path, most_map_bytes), path);
}

}  // namespace shoal::io
