// `load=`, which is --load for a Simulation or a sweep.
#include "bindings.hpp"

namespace shoal::python {

std::shared_ptr<const tracks::Loader> loader_from(const nb::handle& loads, const Model& model) {
    if (loads.is_none()) return nullptr;
    const auto tables =
        nb::cast<std::vector<std::tuple<std::string, nb::bytes, nb::bytes>>>(loads.attr("tables"));
    std::vector<std::string> breeds;
    breeds.reserve(tables.size());
    for (const auto& [breed, name, text] : tables) breeds.push_back(breed);
    tracks::check_breeds(model.declarations(), breeds, {}, "`load`");

    io::ColumnChoices choices{nb::cast<std::map<std::string, std::string>>(loads.attr("columns")),
                              io::ColumnChoices::Spelling::dict};
    const auto loader = std::make_shared<tracks::Loader>(nb::cast<std::optional<double>>(loads.attr("frame")),
                                                         std::move(choices), /*threads=*/0);
    for (const auto& [breed, name, text] : tables)
        loader->add_load(breed, std::make_shared<Source>(Source{string_of(name), string_of(text)}));
    return loader;
}

}  // namespace shoal::python
