// Simulations. python/shoal/simulation.py lets one thread at a time use each.
#include <algorithm>

#include "base/stopwatch.hpp"
#include "bindings.hpp"
#include "io/checkpoints.hpp"
#include "io/list_columns.hpp"
#include "io/rows.hpp"
#include "render/painter.hpp"

namespace shoal::python {
namespace {

using Columns = std::map<std::string, Numbers>;

using Lengths = std::map<std::string, std::vector<std::size_t>>;  // of the columns that are lists

Table table_of(const std::string& name, const Columns& columns, const Lengths& lengths,
               std::size_t size = 0) {
    Table table{name, size};
    for (const auto& [field, values] : columns) {
        Column& column = table.columns.emplace_back(
            Column{.name = field, .values = {values.data(), values.data() + values.size()}});
        if (lengths.contains(field)) column.lengths = lengths.at(field);
    }
    return table;
}

// What a run has recorded since Python last took it. Keeping needs no GIL.
class Recorder {
public:
    // A frame of that breed's pets, or a row of the monitors if the name is empty.
    void keep(Simulation& simulation, const std::string& breed) {
        breed.empty() ? keep_row(simulation) : keep_frame(simulation, breed);
    }

    // The tick of each frame, its count of pets, and their columns.
    nb::tuple take_frames() {
        return nb::make_tuple(std::exchange(frame_ticks_, {}), std::exchange(frame_sizes_, {}),
                              to_python(std::exchange(frames_, {})));
    }

    auto take_rows() { return to_array(std::exchange(rows_, {})); }

private:
    void keep_frame(Simulation& simulation, const std::string& breed) {
        Table pets = io::with_arrays_spread(simulation.table(breed));
        std::erase_if(pets.columns, [](const Column& column) { return column.lengths.has_value(); });
        frame_ticks_.push_back(simulation.tick());
        frame_sizes_.push_back(pets.size);
        if (frames_.empty()) {
            frames_ = std::move(pets.columns);
            return;
        }
        for (std::size_t n = 0; n < frames_.size(); ++n) {
            const std::vector<double>& more = pets.columns[n].values;
            frames_[n].values.insert(frames_[n].values.end(), more.begin(), more.end());
        }
    }

    void keep_row(Simulation& simulation) {
        const std::vector<io::Cell> cells =
            io::monitor_cells(simulation.declarations(), simulation.monitors());
        rows_.push_back(static_cast<double>(simulation.tick()));
        for (const io::Cell& cell : cells) rows_.push_back(io::cell_number(cell));
    }

    std::vector<double> rows_;
    std::vector<std::int64_t> frame_ticks_;
    std::vector<std::size_t> frame_sizes_;
    std::vector<Column> frames_;
};

// A simulation whose work can be stopped by Ctrl-C, and leaves other Python threads free.
class Run {
public:
    Run(const Model& model, const Checkpoint* saved, std::uint64_t seed, const Params& params,
        const std::string& preset, int threads, std::size_t max_memory, const Maps& maps) {
        RunOptions options{seed, params, preset, threads, max_memory, &stop_};
        options.show = [this](const std::string& line) { shown_ += line + '\n'; };
        options.maps = maps;
        options.note = [this](const std::string& text) { notes.push_back(text); };
        run([&] {
            simulation = std::make_unique<Simulation>(
                saved != nullptr ? Simulation::resume(model, *saved, options) : Simulation(model, options));
        });
    }

    // Gives the notes.
    nb::list load(const nb::handle& loads, const Model& model) {
        const std::shared_ptr<const tracks::Loader> loader = loader_from(loads, model);
        std::vector<std::string> said;
        run([&] {
            std::ignore = loader->start(*simulation, [&](const std::string& text) { said.push_back(text); });
        });
        return to_texts(said);
    }

    // Steps towards that tick for a moment, so that a progress bar can move. It records every so often, or
    // never for 0. Says whether it can go on.
    bool advance(std::int64_t until, std::int64_t every, const std::string& breed) {
        constexpr double moment_ms = 100;
        bool goes_on = true;
        run([&] {
            for (const Stopwatch stopwatch;
                 goes_on && simulation->tick() < until && stopwatch.ms() < moment_ms;) {
                goes_on = simulation->step();
                if (goes_on && every > 0 && simulation->tick() % every == 0)
                    recorder.keep(*simulation, breed);
            }
        });
        return goes_on;
    }

    void record(const std::string& breed) {
        run([&] { recorder.keep(*simulation, breed); });
    }

    void click(double x, double y) {
        run([&] { simulation->click(x, y); });
    }

    void press(const std::string& button) {
        run([&] { simulation->press(button); });
    }

    void replace_pets(const std::string& breed, const Columns& columns, const Lengths& lengths,
                      std::size_t size) {
        const Table pets = table_of(breed, columns, lengths, size);
        run([&] { simulation->replace_pets(pets); });
    }

    std::size_t replace_links(const std::string& breed, const Columns& columns, const Lengths& lengths,
                              std::size_t size) {
        const Table links = table_of(breed, columns, lengths, size);
        std::size_t idle_rows = 0;
        run([&] { idle_rows = simulation->replace_links(links); });
        return idle_rows;
    }

    nb::bytes png(int longest) {
        std::string bytes;
        run([&] {
            const Scene scene = render::scene_of(*simulation);
            render::Painter painter(render::size_for(scene, longest), false);
            painter.take(scene);
            bytes = painter.png();
        });
        return bytes_of(bytes);
    }

    std::unique_ptr<Simulation> simulation;
    std::vector<std::string> notes;
    Recorder recorder;

private:
    // What the model shows goes to Python's own stderr, which is the one that a notebook displays.
    void run(const std::function<void()>& work) {
        const auto print = [&] {
            if (shown_.empty()) return;
            const nb::object stream = nb::module_::import_("sys").attr("stderr");
            const nb::object text = to_text(std::exchange(shown_, {}));
            if (!stream.is_none()) stream.attr("write")(text);
        };
        try {
            interruptibly(stop_, work);
        } catch (...) {
            print();
            throw;
        }
        print();
    }

    std::string shown_;
    std::atomic<bool> stop_ = false;
};

nb::list layout_of(Run& run, const std::string& name) {
    nb::list columns;
    for (const Column& column : run.simulation->table(name).columns) {
        columns.append(nb::make_tuple(column.name, type_name(column), column.choices, column.shape,
                                      column.lengths.has_value()));
    }
    return columns;
}

std::vector<std::size_t> lengths_of(Run& run, const std::string& table, const std::string& name) {
    const std::vector<Column> columns = run.simulation->table(table).columns;
    const auto column = std::ranges::find(columns, name, &Column::name);
    return column != columns.end() ? column->lengths.value_or(std::vector<std::size_t>())
                                   : std::vector<std::size_t>();
}

std::vector<std::string> boolean_columns_of(Run& run) {
    std::vector<std::string> names;
    for (const Monitor& monitor : run.simulation->declarations().monitors) {
        if (monitor.type == Monitor::Type::boolean) names.push_back(monitor.name);
    }
    return names;
}

}  // namespace

void bind_simulations(nb::module_& module) {
    // HDF5 is not for threads, so these two keep the GIL.
    module.def("read_checkpoint", io::read_checkpoint);
    const auto save = [](Run& run, const std::string& path) {
        io::save_checkpoint(run.simulation->checkpoint(), path);
    };
    nb::class_<Checkpoint>(module, "Checkpoint")
        .def_ro("source", &Checkpoint::source)
        .def_ro("params", &Checkpoint::params)
        .def_ro("topology", &Checkpoint::topology);

    nb::class_<Run>(module, "Run")
        .def(nb::init<const Model&, const Checkpoint*, std::uint64_t, const Params&, const std::string&, int,
                      std::size_t, const Maps&>(),
             nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg())
        .def("notes", [](Run& run) { return to_texts(run.notes); })
        .def("advance", &Run::advance)
        .def("record", &Run::record)
        .def("load", &Run::load)
        .def("take_frames", [](Run& run) { return run.recorder.take_frames(); })
        .def("topology", [](Run& run) { return run.simulation->topology(); })
        .def("take_rows", [](Run& run) { return run.recorder.take_rows(); })
        .def("click", &Run::click)
        .def("press", &Run::press)
        .def("replace_pets", &Run::replace_pets)
        .def("replace_links", &Run::replace_links)
        .def("png", &Run::png)
        .def("save", save)
        .def("tick", [](Run& run) { return run.simulation->tick(); })
        .def("seed", [](Run& run) { return run.simulation->seed(); })
        .def("digest", [](Run& run) { return run.simulation->digest(); })
        .def("params", [](Run& run) { return run.simulation->params(); })
        .def("set_param", [](Run& run, const std::string& name,
                             const ParamValue& value) { run.simulation->set_param(name, value); })
        .def("columns", [](Run& run) { return io::monitor_columns(run.simulation->declarations()); })
        .def("boolean_columns", boolean_columns_of)
        .def("layout", layout_of)
        .def("lengths", lengths_of)
        .def("patch_grid", [](Run& run) { return run.simulation->patch_grid(); })
        .def("field", [](Run& run, const std::string& table,
                         const std::string& name) { return to_array(run.simulation->field(table, name)); })
        .def("set_fields",
             [](Run& run, const std::string& table, const Columns& columns, const Lengths& lengths) {
                 run.simulation->set_fields(table_of(table, columns, lengths));
             });
}

}  // namespace shoal::python
