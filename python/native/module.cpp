// The module itself: errors, interruption and the command.
#include <algorithm>
#include <future>

#include "bindings.hpp"
#include "cli/commands.hpp"
#include "io/output.hpp"

namespace shoal::python {
namespace {

using namespace std::chrono_literals;

void set_error(const char* kind, const Error& error, const std::vector<Diagnostic>& diagnostics = {}) {
    const nb::module_ errors = nb::module_::import_("shoal.errors");
    nb::list places;
    for (const Diagnostic& diagnostic : diagnostics) places.append(to_python(diagnostic));
    PyErr_SetObject(errors.attr(kind).ptr(), errors.attr(kind)(to_text(error.what()), places).ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const CompileError& error) {
        set_error("CompileError", error, error.diagnostics());
    } catch (const RunError& error) {
        set_error("RunError", error, {error.diagnostic()});
    } catch (const InputError& error) {
        set_error("InputError", error);
    } catch (const io::OutputError& error) {
        PyErr_SetObject(PyExc_OSError, to_text(error.what()).ptr());
    } catch (const Interrupted&) {
        set_error("Error",
                  Error("this simulation was interrupted in the middle of a tick, and cannot go on"));
    } catch (const Error& error) {
        set_error("Error", error);
    }
}

int run_command(const std::vector<nb::bytes>& arguments) {
    std::vector<std::string> words;
    words.reserve(arguments.size());
    for (const nb::bytes& argument : arguments) words.push_back(string_of(argument));
    std::vector<char*> pointers(words.size());
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return cli::main(static_cast<int>(pointers.size()), pointers.data());
}

}  // namespace

nb::object to_text(const std::string& text) {
    return nb::steal(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::list to_texts(const std::vector<std::string>& texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(to_text(text));
    return list;
}

nb::object to_python(const Diagnostic& diagnostic) {
    const nb::object make = nb::module_::import_("shoal.errors").attr("Diagnostic");
    return make(to_text(diagnostic.file), diagnostic.line, diagnostic.column, diagnostic.length,
                to_text(diagnostic.message), to_text(diagnostic.hint));
}

// Python hears signals only on its main thread, and only when asked, so the work goes on another.
void interruptibly(std::atomic<bool>& stop, const std::function<void()>& work) {
    std::future<void> done = std::async(std::launch::async, work);
    const auto ends_within = [&](std::chrono::milliseconds time) {
        const nb::gil_scoped_release unlocked;
        return done.wait_for(time) == std::future_status::ready;
    };
    while (!ends_within(50ms)) {
        if (PyErr_CheckSignals() == 0) continue;
        const nb::python_error interruption;
        while (!ends_within(1s)) stop = true;
        stop = false;
        throw nb::python_error(interruption);
    }
    done.get();
}

}  // namespace shoal::python

NB_MODULE(_native, module) {
    using namespace shoal::python;
    nb::set_leak_warnings(false);  // a cached model may well outlive the interpreter's last collection
    nb::register_exception_translator(translate);
    module.attr("version") = shoal::version();
    module.def("run_command", run_command);
    bind_space(module);
    bind_maps(module);
    bind_models(module);
    bind_sweeps(module);
    bind_tracks(module);
    bind_measures(module);
    bind_simulations(module);
}
