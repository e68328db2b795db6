// The parts of the module kith._kith. kith/_kith.pyi lists what they give, and only the package itself calls that.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "job.hpp"

namespace kith::python {

namespace nb = nanobind;

// For a function that touches no Python object.
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

template <class T>
using Array = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;
using PairArray = nb::ndarray<const Node, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
using Matrix = nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <class T>
std::span<const T> span_of(const Array<T>& array) {
  return {array.data(), array.size()};
}
inline std::span<const Pair> span_of(const PairArray& array) {
  return {reinterpret_cast<const Pair*>(array.data()), array.shape(0)};
}

// An array that takes over the values. Pairs become two columns.
template <class T>
nb::object to_numpy(Buffer<T> values) {
  auto* const kept = new Buffer<T>(std::move(values));
  const nb::capsule owner(kept, [](void* data) noexcept { delete static_cast<Buffer<T>*>(data); });
  if constexpr (std::is_same_v<T, Pair>) {
    return nb::cast(nb::ndarray<nb::numpy, Node>(kept->data(), {kept->size(), 2}, owner));
  } else {
    return nb::cast(nb::ndarray<nb::numpy, T>(kept->data(), {kept->size()}, owner));
  }
}
template <class T>
nb::object copy_to_numpy(std::span<const T> values) {
  return to_numpy(Buffer<T>(values.begin(), values.end()));
}

template <class Work>
auto without_gil(const Work& work) {
  const nb::gil_scoped_release released;
  return work();
}

// A file's own text, which a message may quote, need not be UTF-8.
inline nb::object text_of(std::string_view bytes) {
  return nb::steal(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

void bind_network(nb::module_& module);
void bind_index(nb::module_& module);
void bind_prediction(nb::module_& module);
void bind_experiment(nb::module_& module);

}  // namespace kith::python
