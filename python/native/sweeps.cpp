// Sweeps. Their results go to Python as the lines of CSV that the command writes.
#include <fmt/format.h>

#include <mutex>
#include <set>

#include "bindings.hpp"
#include "sim/params.hpp"
#include "sweep/design_file.hpp"
#include "sweep/journal.hpp"
#include "sweep/lines.hpp"
#include "sweep/workers.hpp"

namespace shoal::python {
namespace {

using ParamColumns = std::vector<std::pair<std::string, std::vector<ParamValue>>>;

// A run's number, its row and its series.
using Lines = std::tuple<std::int64_t, nb::bytes, nb::bytes>;

Lines lines_of(const sweep::Result& result) {
    return {sweep::run_in(result.row), bytes_of(result.row), bytes_of(result.series)};
}

ParamColumns columns_of(const std::vector<sweep::Varied>& varied) {
    ParamColumns columns;
    for (const auto& [name, values] : varied) columns.emplace_back(name, values);
    return columns;
}

ParamColumns points_in_file(const Model& model, const nb::bytes& path) {
    return columns_of(sweep::read_points(string_of(path), model).columns());
}

// With the params' own names, and values of their types.
ParamColumns points_in_table(const Model& model, const ParamColumns& table) {
    std::vector<sweep::Varied> columns;
    for (const auto& [name, values] : table) {
        std::optional<std::size_t> row;
        try {
            const std::string& param = sweep::param_of_column(name, model, columns).name;
            sweep::Varied& column = columns.emplace_back(sweep::Varied{param});
            for (row = 0; *row < values.size(); ++*row)
                column.values.push_back(resolve_param(model.declarations(), param, values[*row]).second);
        } catch (const InputError& error) {
            const std::string place = row ? fmt::format(", position {}", *row) : "";
            throw InputError(fmt::format("`design`, column `{}`{}: {}", name, place, error.what()));
        }
    }
    return columns_of(columns);
}

// The columns come from one of the two functions above.
sweep::Points points_from(const nb::handle& points) {
    std::vector<sweep::Varied> columns;
    for (auto& [name, values] : nb::cast<ParamColumns>(points.attr("columns")))
        columns.push_back({name, std::move(values)});
    return {std::move(columns), nb::cast<std::size_t>(points.attr("first")),
            nb::cast<std::size_t>(points.attr("total"))};
}

template <class T>
T field_of(const nb::handle& job, const char* name) {
    return nb::cast<T>(job.attr(name));
}

// From a shoal._sweep_jobs.Job.
sweep::Design design_of(const Model& model, const nb::handle& job) {
    const Params params =
        model.resolve_params(field_of<Params>(job, "params"), field_of<std::string>(job, "preset"));
    sweep::Design design{.model = model,
                         .options = {.seed = field_of<std::uint64_t>(job, "seed"),
                                     .params = params,
                                     .max_memory = field_of<std::size_t>(job, "max_memory"),
                                     .maps = field_of<Maps>(job, "maps")},
                         .points = points_from(job.attr("points")),
                         .seeds = field_of<std::int64_t>(job, "seeds"),
                         .has_same_seeds = field_of<bool>(job, "same_seeds"),
                         .steps = field_of<std::int64_t>(job, "steps"),
                         .burn_in = field_of<std::int64_t>(job, "burn_in"),
                         .has_sd = field_of<bool>(job, "sd"),
                         .series_every = field_of<std::int64_t>(job, "series_every"),
                         .loader = loader_from(job.attr("loads"), model)};
    for (const auto& [name, values] : field_of<ParamColumns>(job, "varied")) {
        sweep::Varied& axis = design.varied.emplace_back(sweep::Varied{name});
        for (const ParamValue& value : values)
            axis.values.push_back(resolve_param(model.declarations(), name, value).second);
    }
    Simulation::check_maps(model, design.options.maps);
    design.fix_monitor_columns();
    return design;
}

// Gives the notes.
nb::list try_files(sweep::Design design) {
    std::atomic<bool> stop = false;
    design.options.interrupt = &stop;
    design.options.note = [](const std::string&) {};
    std::vector<std::string> notes;
    interruptibly(stop, [&] {
        std::ignore = design.try_files([&](const std::string& text) { notes.push_back(text); });
    });
    return to_texts(notes);
}

// Python frees an object when it likes, and a notebook keeps those of a traceback, so the file is let go by
// hand.
class ClosableJournal {
public:
    explicit ClosableJournal(const nb::bytes& given) {
        const std::string path = string_of(given);
        const nb::gil_scoped_release unlocked;
        journal_ = std::make_unique<sweep::Journal>(path);
    }

    [[nodiscard]] sweep::Journal& get() const {
        if (!journal_) throw std::logic_error("the journal is closed");
        return *journal_;
    }

    // Begins the journal, or resumes it. Gives the runs that it has.
    [[nodiscard]] std::vector<Lines> start(const sweep::Design& design) const {
        sweep::Journal& journal = get();
        if (journal.earlier() == nullptr) {
            journal.begin(design);
            return {};
        }
        std::vector<Lines> done;
        for (const std::string& row : journal.resume(design, sweep::Caller::python)) {
            if (!row.empty()) done.push_back(lines_of({row, journal.series_of(sweep::run_in(row))}));
        }
        return done;
    }

    void close() {
        if (journal_) journal_->sync();
        journal_.reset();
    }

private:
    std::unique_ptr<sweep::Journal> journal_;
};

// The lines of those runs, and their notes. Each run goes to the journal, if there is one, as it ends.
nb::tuple make_runs(sweep::Design design, const std::vector<std::int64_t>& runs, int threads,
                    const ClosableJournal* journal) {
    std::atomic<bool> stop = false;
    design.options.interrupt = &stop;
    design.options.threads = threads;
    std::mutex mutex;
    std::set<std::string> notes;
    design.options.note = [&](const std::string& text) {
        const std::lock_guard lock(mutex);
        notes.insert(text);
    };
    std::vector<sweep::Result> results;
    const sweep::OnResult keep = [&](const sweep::Result& result) {
        if (journal != nullptr) journal->get().add(result);
        results.push_back(result);
    };
    interruptibly(stop, [&] { sweep::run_on_threads(design, runs, keep); });

    nb::list lines;
    for (const sweep::Result& result : results) lines.append(lines_of(result));
    return nb::make_tuple(lines, to_texts({notes.begin(), notes.end()}));
}

}  // namespace

void bind_sweeps(nb::module_& module) {
    module.def("points_in_file", points_in_file);
    module.def("points_in_table", points_in_table);
    module.def("design", design_of);

    using Beginning = sweep::Journal::Beginning;
    nb::class_<Beginning>(module, "Beginning")
        .def_ro("version", &Beginning::version)
        .def_ro("model_source", &Beginning::model_source)
        .def_ro("seed", &Beginning::seed);

    nb::class_<ClosableJournal>(module, "Journal")
        .def(nb::init<const nb::bytes&>())
        .def_prop_ro("earlier",
                     [](const ClosableJournal& journal) {
                         const Beginning* earlier = journal.get().earlier();
                         return earlier != nullptr ? std::optional(*earlier) : std::nullopt;
                     })
        .def("start", &ClosableJournal::start)
        .def("add", [](const ClosableJournal& journal, const nb::bytes& row,
                       const nb::bytes& series) { journal.get().add({string_of(row), string_of(series)}); })
        .def("close", &ClosableJournal::close);

    nb::class_<sweep::Design>(module, "Design")
        .def("runs", &sweep::Design::runs)
        .def("swept_params", &sweep::Design::swept_params)
        .def("try_files", try_files)
        .def("header", sweep::header_line)
        .def("series_header", sweep::series_header_line)
        .def("make", make_runs, nb::arg(), nb::arg(), nb::arg().none());
}

}  // namespace shoal::python
