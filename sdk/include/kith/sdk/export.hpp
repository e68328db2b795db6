// KITH_EXPORT(A, B, ...) makes a library of these indices, metrics and generators. Each has `about`, and may have
// `parameters` and `static void check(Point)`, itself or in the formula that it names as `Definition`.
#pragma once

#include <kith/sdk/generator.hpp>
#include <kith/sdk/index.hpp>
#include <kith/sdk/metric.hpp>

#include <algorithm>
#include <array>

namespace kith {
namespace detail {

template <class Plugin>
typename Plugin::Definition* definition_of(int /*preferred*/);
template <class Plugin>
Plugin* definition_of(long /*otherwise*/);

template <class Plugin>
struct Descriptor {
  using Definition = std::remove_pointer_t<decltype(definition_of<Plugin>(0))>;

  static constexpr About about = Definition::about;

  static constexpr auto own_parameters = [] {
    if constexpr (requires { Definition::parameters; }) {
      return Definition::parameters;
    } else {
      return std::array<Parameter, 0>{};
    }
  }();

  // A kernel may have a parameter of its own that says how it reads direction.
  static constexpr bool has_directed_kernel = [] {
    if constexpr (requires { Plugin::direction_parameter; }) {
      const std::string_view name = Plugin::direction_parameter.abi.name;
      return std::none_of(own_parameters.begin(), own_parameters.end(),
                          [name](const Parameter& own) { return own.abi.name == name; });
    }
    return false;
  }();

  static constexpr auto parameters = [] {
    constexpr std::size_t for_weights = about.weights == Weights::none ? 0 : weight_parameters.size();
    std::array<Parameter, own_parameters.size() + for_weights + (has_directed_kernel ? 1 : 0)> all{};
    std::copy_n(weight_parameters.begin(), for_weights,
                std::copy(own_parameters.begin(), own_parameters.end(), all.begin()));
    if constexpr (has_directed_kernel) all.back() = Plugin::direction_parameter;
    return all;
  }();

  static constexpr auto parameter_addresses = [] {
    std::array<const kith_parameter*, parameters.size() + 1> addresses{};
    std::size_t next = 0;
    for (const Parameter& parameter : parameters) addresses[next++] = &parameter.abi;
    return addresses;
  }();

  static constexpr bool is_metric = requires { &Plugin::measure; };
  static constexpr bool is_generator = requires { &Plugin::generate; };

  static constexpr auto functions = [] {
    if constexpr (is_metric) {
      return MetricFunctions<Plugin, parameters>::table();
    } else if constexpr (is_generator) {
      return GeneratorFunctions<Plugin, parameters>::table();
    } else {
      return IndexFunctions<Plugin, parameters, about.weights>::table();
    }
  }();

  static kith_status check([[maybe_unused]] const double* values, [[maybe_unused]] kith_error* error) {
    if constexpr (requires { &Definition::check; }) {
      return guarded(error, [&] { Definition::check(Point(parameters, values)); });
    }
    return KITH_OK;
  }

  static constexpr std::uint32_t flags =
      (about.stochastic ? KITH_STOCHASTIC : 0) | (about.directed || has_directed_kernel ? KITH_DIRECTED : 0) |
      (about.edge_data ? KITH_WEIGHTS | KITH_TIMES : 0) | (about.top_only ? KITH_TOP_ONLY : 0);
  static constexpr std::uint32_t kind = is_metric ? KITH_METRIC : is_generator ? KITH_GENERATOR : KITH_INDEX;
  static constexpr kith_plugin plugin{.size = sizeof(kith_plugin),
                                      .kind = kind,
                                      .name = about.name,
                                      .summary = about.summary,
                                      .formula = about.formula,
                                      .source = about.source,
                                      .cost = about.cost,
                                      .flags = flags,
                                      .parameter_count = parameters.size(),
                                      .parameters = parameter_addresses.data(),
                                      .check = check,
                                      .functions = &functions};
};

}  // namespace detail

template <class... Plugins>
const kith_library* library_of() {
  static constexpr std::array plugins{&detail::Descriptor<Plugins>::plugin...};
  static constexpr kith_library library{KITH_ABI_MAJOR, KITH_ABI_MINOR, plugins.size(), plugins.data()};
  return &library;
}

}  // namespace kith

#define KITH_EXPORT(...) \
  extern "C" const kith_library* kith_entry() { return kith::library_of<__VA_ARGS__>(); }
