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

#include "tracks/loader.hpp"

namespace shoal::python {

namespace nb = nanobind;

void bind_maps(nb::module_& module);
void bind_measures(nb::module_& module);
void bind_models(nb::module_& module);
void bind_simulations(nb::module_& module);
void bind_space(nb::module_& module);
void bind_sweeps(nb::module_& module);
void bind_tracks(nb::module_& module);

// From a shoal._loads.Loads, or null for None.
std::shared_ptr<const tracks::Loader> loader_from(const nb::handle& loads, const Model& model);

inline std::string string_of(const nb::bytes& bytes) {
    return {bytes.c_str(), bytes.size()};
}

inline nb::bytes bytes_of(const std::string& text) {
    return nb::bytes(text.data(), text.size());
}

// The name, type, choices and values of each column.
nb::list to_python(std::vector<Column> columns);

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

template <class T>
using Values = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Array>
auto span_of(const Array& array) {
    return std::span(array.data(), array.size());
}

// As Python calls the type of a column.
inline const char* type_name(const Column& column) {
    constexpr std::array names{"number", "boolean", "choice", "id"};
    return names.at(static_cast<std::size_t>(column.type));
}

}  // namespace shoal::python
