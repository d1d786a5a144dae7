// Maps. They can be pickled, so that the workers of a sweep need not see their files.
#include "io/maps.hpp"

#include "bindings.hpp"

namespace shoal::python {
namespace {

nb::tuple map_from_file(const nb::bytes& given) {
    const std::string path = string_of(given);
    io::MapFile file;
    {
        const nb::gil_scoped_release unlocked;
        file = io::read_map(path);
    }
    return nb::make_tuple(file.map, to_texts(file.warnings));
}

nb::tuple state_of(const Map& map) {
    return nb::make_tuple(map.columns(), to_array(map.cells()), map.kind() == Map::Kind::brightness,
                          bytes_of(map.origin().name), map.origin().sha256);
}

void restore(Map& map, const std::tuple<std::size_t, Numbers, bool, nb::bytes, std::string>& state) {
    const auto& [columns, cells, is_brightness, name, sha256] = state;
    new (&map) Map(columns, {cells.data(), cells.data() + cells.size()},
                   is_brightness ? Map::Kind::brightness : Map::Kind::numbers, {string_of(name), sha256});
}

}  // namespace

void bind_maps(nb::module_& module) {
    nb::class_<Map>(module, "Map")
        .def_prop_ro("sha256", [](const Map& map) { return map.origin().sha256; })
        .def("__getstate__", state_of)
        .def("__setstate__", restore);
    module.def("read_map", map_from_file);
    module.def("array_map", [](const Numbers& cells, const std::string& sha256) {
        return Map(cells.shape(1), {cells.data(), cells.data() + cells.size()}, Map::Kind::numbers,
                   {.sha256 = sha256});
    });
}

}  // namespace shoal::python
