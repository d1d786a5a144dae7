// The extension module shoal._native. It is thin: python/shoal gives it its manners.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <atomic>
#include <functional>

#include "shoal/error.hpp"

namespace shoal::python {

namespace nb = nanobind;

void bind_maps(nb::module_& module);
void bind_models(nb::module_& module);
void bind_simulations(nb::module_& module);
void bind_space(nb::module_& module);
void bind_sweeps(nb::module_& module);

// A message may quote a file's name, which need not be UTF-8.
nb::object to_text(const std::string& text);
nb::list to_texts(const std::vector<std::string>& texts);

// As a shoal.Diagnostic.
nb::object to_python(const Diagnostic& diagnostic);

// Runs `work` without the GIL. On Ctrl-C it has a second to end by itself, and then `stop` is raised.
void interruptibly(std::atomic<bool>& stop, const std::function<void()>& work);

// An array that owns the values, so that it can never dangle.
template <class T>
nb::ndarray<nb::numpy, T> to_array(std::vector<T> values) {
    auto* kept = new std::vector<T>(std::move(values));
    const nb::capsule owner(kept, [](void* held) noexcept { delete static_cast<std::vector<T>*>(held); });
    return {kept->data(), {kept->size()}, owner};
}

using Numbers = nb::ndarray<const double, nb::c_contig, nb::device::cpu>;

}  // namespace shoal::python
