#include <kith/runtime/plugin.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace kith {
namespace {

constexpr double largest_whole_number = 9007199254740992.0;

std::vector<std::string> choices_of(const kith_parameter& parameter) {
  const std::vector<std::string_view> choices = words(parameter.choices, "|");
  return {choices.begin(), choices.end()};
}

bool in_range(const kith_parameter& parameter, double value) {
  if (parameter.type != KITH_REAL && (value != std::floor(value) || std::abs(value) > largest_whole_number))
    return false;
  if (parameter.type == KITH_CHOICE) return value >= 0 && value < static_cast<double>(choices_of(parameter).size());
  const bool above = (parameter.open_bounds & KITH_ABOVE_MINIMUM) != 0;
  const bool below = (parameter.open_bounds & KITH_BELOW_MAXIMUM) != 0;
  return (above ? value > parameter.minimum : value >= parameter.minimum) &&
         (below ? value < parameter.maximum : value <= parameter.maximum);
}

// Where these structs ended in ABI 1.0. They must stay true when later versions add fields.
constexpr std::size_t parameter_size = offsetof(kith_parameter, choices) + sizeof(void*);
constexpr std::size_t index_size = offsetof(kith_index, plugin_data) + sizeof(void*);
constexpr std::size_t metric_size = offsetof(kith_metric, plugin_data) + sizeof(void*);
constexpr std::size_t generator_size = offsetof(kith_generator, plugin_data) + sizeof(void*);
constexpr std::size_t plugin_size = offsetof(kith_plugin, functions) + sizeof(void*);

bool is_well_formed(const kith_parameter* parameter) {
  return parameter != nullptr && parameter->size >= parameter_size && parameter->name != nullptr &&
         is_plugin_name(parameter->name) && parameter->description != nullptr && parameter->type <= KITH_CHOICE &&
         (parameter->type != KITH_CHOICE || parameter->choices != nullptr) &&
         (std::isnan(parameter->preset) || in_range(*parameter, parameter->preset));
}

bool has_functions(const kith_plugin& plugin) {
  if (plugin.functions == nullptr) return false;
  if (plugin.kind == KITH_INDEX) {
    const auto& index = *static_cast<const kith_index*>(plugin.functions);
    return index.size >= index_size && index.prepare != nullptr && index.release != nullptr &&
           index.score_pairs != nullptr && (index.new_scratch == nullptr) == (index.free_scratch == nullptr);
  }
  if (plugin.kind == KITH_METRIC) {
    const auto& metric = *static_cast<const kith_metric*>(plugin.functions);
    return metric.size >= metric_size && metric.measure != nullptr;
  }
  const auto& generator = *static_cast<const kith_generator*>(plugin.functions);
  return generator.size >= generator_size && generator.generate != nullptr;
}

}  // namespace

std::string_view kind_name(Kind kind) {
  return kind == Kind::index ? "index" : kind == Kind::metric ? "metric" : "generator";
}

bool is_plugin_name(std::string_view name) {
  return !name.empty() && name.size() <= 100 &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

Plugin::Plugin(const kith_plugin* descriptor, std::filesystem::path library)
    : descriptor_(descriptor), library_(std::move(library)) {
  const auto require = [this](bool holds, std::string_view rule) {
    if (!holds)
      throw invalid(fmt::format("{}: {}; see kith/abi.h", library_.empty() ? "the program" : library_.string(), rule));
  };
  require(descriptor != nullptr && descriptor->size >= plugin_size, "a plugin's descriptor is cut short");
  require(descriptor->name != nullptr && is_plugin_name(descriptor->name),
          "a plugin's name must be lower-case letters, digits and underscores");
  require(descriptor->summary != nullptr, name() + " has no summary");
  require(descriptor->kind <= KITH_GENERATOR, name() + " is of a kind that this Kith does not know");
  require(has_functions(*descriptor), name() + " lacks a function that its kind must have");
  for (std::uint32_t i = 0; i < descriptor->parameter_count; ++i) {
    require(
        descriptor->parameters != nullptr && is_well_formed(descriptor->parameters[i]),
        fmt::format("parameter {} of {} needs a lower-case name, a description and a default in range", i + 1, name()));
    kith_parameter& own = parameters_.emplace_back().abi;
    std::memcpy(&own, descriptor->parameters[i], std::min<std::size_t>(descriptor->parameters[i]->size, sizeof own));
    require(parameter(parameters_[i].abi.name) == i, name() + " has two parameters of one name");
  }
}

std::size_t Plugin::parameter(std::string_view name) const {
  std::vector<std::string> names;
  for (const Parameter& known : parameters_) names.emplace_back(known.abi.name);
  const auto found = std::find(names.begin(), names.end(), lower_case(name));
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw invalid(fmt::format("{} has no parameter {}; {}", this->name(), quote(name),
                            names.empty() ? "it takes none" : suggest(name, names)));
}

Values Plugin::defaults() const {
  Values values;
  for (const Parameter& parameter : parameters_) values.push_back(parameter.abi.preset);
  return values;
}

void Plugin::check(const Values& values) const {
  if (descriptor_->check == nullptr) return;
  try {
    call_checked([&](kith_error* error) { return descriptor_->check(values.data(), error); });
  } catch (const Error& refusal) {
    throw invalid(fmt::format("{} {}: {}", name(), describe(values), refusal.what()));
  }
}

std::string Plugin::describe(const Values& values) const {
  std::vector<std::string> settings;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    if (std::isnan(values[i])) continue;
    settings.push_back(fmt::format("{}={}", parameters_[i].abi.name, format_value(parameters_[i], values[i])));
  }
  std::sort(settings.begin(), settings.end());
  return joined(settings, " ");
}

std::uint32_t Plugin::edge_data_read(std::span<const Values> points) const {
  std::uint32_t flags = descriptor_->flags;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    if (std::ranges::any_of(points, [i](const Values& point) { return !std::isnan(point[i]); }))
      flags |= parameters_[i].abi.flags;
  }
  return flags & (KITH_WEIGHTS | KITH_TIMES);
}

std::vector<std::vector<std::size_t>> Plugin::sweeps_among(std::span<const Values> points) const {
  std::vector<std::vector<std::size_t>> sweeps;
  for (std::size_t place = 0; place < points.size(); ++place) {
    const auto found = std::ranges::find_if(sweeps, [&](const std::vector<std::size_t>& sweep) {
      return share_sweep(parameters_, points[sweep[0]].data(), points[place].data());
    });
    (found == sweeps.end() ? sweeps.emplace_back() : *found).push_back(place);
  }
  return sweeps;
}

std::vector<Values> points_at(std::span<const Values> points, std::span<const std::size_t> places) {
  std::vector<Values> chosen;
  chosen.reserve(places.size());
  for (const std::size_t place : places) chosen.push_back(points[place]);
  return chosen;
}

Error Plugin::misbehaviour(std::string_view what) const {
  return failure(fmt::format("the plugin {} {}; tell its author", name(), what));
}

void Plugin::require_kind(Kind wanted) const {
  if (kind() == wanted) return;
  const auto article = [](Kind of) { return of == Kind::index ? "an" : "a"; };
  throw invalid(fmt::format("{} is {} {}, not {} {}", name(), article(kind()), kind_name(kind()), article(wanted),
                            kind_name(wanted)));
}

double parse_value(const Parameter& parameter, std::string_view text) {
  std::string hint;
  if (parameter.abi.type == KITH_CHOICE) {
    const std::vector<std::string> choices = choices_of(parameter.abi);
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (lower_case(choices[i]) == lower_case(text)) return static_cast<double>(i);
    }
  } else if (const std::optional<double> value = parse_number(text); value && in_range(parameter.abi, *value)) {
    return *value + 0.0;
  } else if (!value && text.find(',') != std::string_view::npos) {
    hint = "; write decimals with a point, and no separator between thousands";
  }
  throw invalid(
      fmt::format("{} must be {}, not {}{}", parameter.abi.name, describe_range(parameter), quote(text), hint));
}

std::string format_value(const Parameter& parameter, double value) {
  if (parameter.abi.type != KITH_CHOICE) return format_number(value);
  return std::string(nth_choice(parameter.abi.choices, static_cast<std::size_t>(value)));
}

std::string describe_range(const Parameter& parameter) {
  const kith_parameter& range = parameter.abi;
  if (range.type == KITH_CHOICE) return "one of " + joined(choices_of(range));
  const std::string number = range.type == KITH_INTEGER ? "a whole number" : "a number";
  if (std::isfinite(range.minimum) && std::isfinite(range.maximum) && range.open_bounds == 0) {
    return fmt::format("{} from {} to {}", number, range.minimum, range.maximum);
  }
  std::vector<std::string> bounds;
  if (std::isfinite(range.minimum)) {
    const bool open = (range.open_bounds & KITH_ABOVE_MINIMUM) != 0;
    bounds.push_back(fmt::format(" {} {}", open ? "above" : "of at least", range.minimum));
  }
  if (std::isfinite(range.maximum)) {
    const bool open = (range.open_bounds & KITH_BELOW_MAXIMUM) != 0;
    bounds.push_back(fmt::format(" {} {}", open ? "below" : "of at most", range.maximum));
  }
  return number + joined(bounds, " and");
}

}  // namespace kith
