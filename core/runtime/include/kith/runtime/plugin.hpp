#pragma once

#include <kith/sdk/error.hpp>
#include <kith/sdk/parameters.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace kith {

class Catalogue;
struct PluginRegistry;

enum class Kind : std::uint32_t { index = KITH_INDEX, metric = KITH_METRIC, generator = KITH_GENERATOR };

std::string_view kind_name(Kind kind);

// One value for each of a plugin's parameters: a point of a sweep. NaN is a parameter left unset.
using Values = std::vector<double>;

// An index, metric or generator whose descriptor has been checked.
class Plugin {
 public:
  // Throws if the descriptor is malformed. `library` is empty for a plugin that lives in the program itself.
  Plugin(const kith_plugin* descriptor, std::filesystem::path library);

  Kind kind() const { return static_cast<Kind>(descriptor_->kind); }
  std::string name() const { return descriptor_->name; }
  const kith_plugin& descriptor() const { return *descriptor_; }
  const std::filesystem::path& library() const { return library_; }

  // Where it finds the other indices that it calls.
  Catalogue catalogue() const;

  const std::vector<Parameter>& parameters() const { return parameters_; }
  // Throws for a name that the plugin does not have.
  std::size_t parameter(std::string_view name) const;
  Values defaults() const;
  // Throws if the values do not go together.
  void check(const Values& values) const;
  // "alpha=0.5 k=2 smoothing=1": every parameter that has a value, sorted.
  std::string describe(const Values& values) const;

  bool has_flag(std::uint32_t flag) const { return (descriptor_->flags & flag) != 0; }
  // Which of the flags KITH_WEIGHTS and KITH_TIMES hold at any of these points.
  std::uint32_t edge_data_read(std::span<const Values> points) const;
  // The places of the points, parted into those that may share a sweep; see KITH_OWN_SWEEP.
  std::vector<std::vector<std::size_t>> sweeps_among(std::span<const Values> points) const;

  // The error for breaking the ABI's rules: `what` goes on from "the plugin NAME".
  Error misbehaviour(std::string_view what) const;

  // Throws unless the plugin is of this kind.
  void require_kind(Kind wanted) const;
  const kith_index& index() const { return functions<kith_index>(Kind::index); }
  const kith_metric& metric() const { return functions<kith_metric>(Kind::metric); }
  const kith_generator& generator() const { return functions<kith_generator>(Kind::generator); }

 private:
  friend class Catalogue;

  template <class Table>
  const Table& functions(Kind wanted) const {
    require_kind(wanted);
    return *static_cast<const Table*>(descriptor_->functions);
  }

  const kith_plugin* descriptor_;
  std::filesystem::path library_;
  std::vector<Parameter> parameters_;
  std::weak_ptr<PluginRegistry> registry_;
};

// The points at these places.
std::vector<Values> points_at(std::span<const Values> points, std::span<const std::size_t> places);

// Throws, with the range, for text that is not a value of this parameter.
double parse_value(const Parameter& parameter, std::string_view text);
std::string format_value(const Parameter& parameter, double value);
// "a whole number from 2 to 1000", "one of sum, mean, own".
std::string describe_range(const Parameter& parameter);

// Lower-case letters, digits and underscores.
bool is_plugin_name(std::string_view name);

}  // namespace kith
