// Models, and sweeps of them.
#include <mutex>
#include <set>

#include "bindings.hpp"
#include "io/rows.hpp"
#include "sim/compiled.hpp"
#include "sweep/workers.hpp"

namespace shoal::python {
namespace {

Model compile(const nb::bytes& source, const std::string& name, const std::optional<Topology>& topology) {
    const std::string text(source.c_str(), source.size());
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

using Axes = std::vector<std::pair<std::string, std::vector<ParamValue>>>;

sweep::Design design_of(const Model& model, const Axes& varied, const Params& params,
                        const std::string& preset, std::uint64_t seed,
                        const std::array<std::int64_t, 3>& counts, std::size_t max_memory, const Maps& maps) {
    const auto [seeds, steps, burn_in] = counts;
    sweep::Design design{
        model, {.seed = seed, .params = model.resolve_params(params, preset)}, {}, seeds, steps, burn_in};
    for (const auto& [name, values] : varied) {
        sweep::Varied& axis = design.varied.emplace_back(sweep::Varied{name});
        for (const ParamValue& value : values)
            axis.values.push_back(model.resolve_params({{name, value}}).at(name));
    }
    design.options.max_memory = max_memory;
    design.options.maps = maps;
    Simulation::check_maps(model, maps);
    design.fix_monitor_columns();
    return design;
}

// The rows, and the notes of their runs.
nb::tuple rows_of(sweep::Design design, const std::vector<std::int64_t>& runs, int threads) {
    std::atomic<bool> stop = false;
    design.options.interrupt = &stop;
    design.options.threads = threads;
    std::mutex mutex;
    std::set<std::string> notes;
    design.options.note = [&](const std::string& text) {
        const std::lock_guard lock(mutex);
        notes.insert(text);
    };
    std::vector<sweep::Row> rows;
    interruptibly(stop, [&] {
        sweep::run_on_threads(design, runs, [&](const sweep::Row& row) { rows.push_back(row); });
    });
    return nb::make_tuple(rows, to_texts({notes.begin(), notes.end()}));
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
        return std::pair(text.name, nb::bytes(text.bytes.data(), text.bytes.size()));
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
        .def("resolve_params", &Model::resolve_params)
        .def("explain", &Model::explain);

    module.def("design", design_of);
    nb::class_<sweep::Design>(module, "Design")
        .def("runs", &sweep::Design::runs)
        .def("columns", sweep::columns_of)
        .def("rows", rows_of);
}

}  // namespace shoal::python
