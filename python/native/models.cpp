// Models.
#include "bindings.hpp"
#include "sim/model_text.hpp"

namespace shoal::python {
namespace {

Model compile(const nb::bytes& source, const std::string& name, const std::optional<Topology>& topology) {
    const std::string text = string_of(source);
    const nb::gil_scoped_release unlocked;
    return Model::from_source(text, name, {.topology = topology});
}

// Each as its whole text, and as data.
nb::list warnings_of(const Model& model) {
    nb::list warnings;
    for (const Diagnostic& warning : model.warnings())
        warnings.append(nb::make_tuple(to_text(warning.text()), to_python(warning)));
    return warnings;
}

// In the order of the params.
nb::dict ranges_of(const Model& model) {
    nb::dict ranges;
    for (const Param& param : model.declarations().params) {
        if (param.slider) ranges[param.name.c_str()] = nb::make_tuple(param.slider->low, param.slider->high);
    }
    return ranges;
}

}  // namespace

void bind_models(nb::module_& module) {
    module.def("shipped_names", [] {
        std::vector<std::string> names;
        for (const ShippedModel& model : shipped_models()) names.push_back(model.name);
        return names;
    });
    module.def("find_model", [](const std::string& path_or_name) {
        const ModelText text = find_model(path_or_name);
        return std::pair(text.name, bytes_of(text.bytes));
    });
    module.def("compile", compile, nb::arg(), nb::arg(), nb::arg().none());

    nb::class_<LinkBreed>(module, "LinkBreed")
        .def_ro("name", &LinkBreed::name)
        .def_ro("is_directed", &LinkBreed::is_directed)
        .def_ro("end1", &LinkBreed::end1)
        .def_ro("end2", &LinkBreed::end2);

    nb::class_<Model>(module, "Model")
        .def_prop_ro("source", &Model::source)
        .def_prop_ro("sha256", &Model::sha256)
        .def_prop_ro("title", [](const Model& model) { return model.declarations().name; })
        .def_prop_ro("warnings", warnings_of)
        .def_prop_ro("setup_params",
                     [](const Model& model) {
                         std::vector<std::string> names;
                         for (const Param& param : model.declarations().params) {
                             if (param.needs_restart) names.push_back(param.name);
                         }
                         return names;
                     })
        .def_prop_ro("breeds", [](const Model& model) { return model.declarations().breeds; })
        .def_prop_ro("links", [](const Model& model) { return model.declarations().links; })
        .def_prop_ro("zones", [](const Model& model) { return model.declarations().zones; })
        .def_prop_ro("buttons",
                     [](const Model& model) {
                         std::vector<std::string> names;
                         for (const Button& button : model.declarations().buttons)
                             names.push_back(button.name);
                         return names;
                     })
        .def_prop_ro("presets",
                     [](const Model& model) {
                         std::map<std::string, Params> presets;
                         for (const Preset& preset : model.declarations().presets)
                             presets[preset.name] = preset.values;
                         return presets;
                     })
        .def_prop_ro("ranges", ranges_of)
        .def("resolve_params", &Model::resolve_params)
        .def("explain", &Model::explain);
}

}  // namespace shoal::python
