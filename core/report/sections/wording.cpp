#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sections.hpp"

namespace kith::report {

std::string listed(std::vector<std::string> items, std::size_t most) {
  if (items.size() > most + 1) {
    items[most] = fmt::format("{} more", items.size() - most);
    items.resize(most + 1);
  }
  if (items.size() < 2) return joined(items);
  return joined(std::span(items).first(items.size() - 1)) + " and " + items.back();
}

std::string names_of(const Results& results, std::span<const std::size_t> labels) {
  std::vector<std::string> names;
  for (const std::size_t label : labels) names.push_back(results.labels[label].name);
  return listed(names);
}

std::string rounded(double value) {
  if (std::isnan(value)) return "–";
  if (value >= 0 && value < 1e15 && (value >= 99.95 || value == std::floor(value)))
    return std::string(trimmed(counted(static_cast<std::uint64_t>(std::round(value)), " ", " ")));
  return fmt::format("{}{:#.3g}", value < 0 ? "−" : "", std::abs(value));
}

std::string measured(double value, std::optional<double> beside) {
  const double size = std::abs(beside.value_or(value));
  const char* const sign = value < 0 ? "−" : "";
  if (size < 1e-12 || (size >= 0.00005 && size < 1e6)) return fmt::format("{}{:.4f}", sign, std::abs(value));
  return fmt::format("{}{:.1e}", sign, std::abs(value));
}

std::string marked_name(const Results& results, std::size_t label) {
  return results.labels[label].name + (results.is_picked_on_test(label) ? "†" : "");
}

std::string key_to_dagger(const Results& results, std::span<const std::size_t> labels) {
  const bool any = std::ranges::any_of(labels, [&](std::size_t one) { return results.is_picked_on_test(one); });
  return any ? " † Its parameters were picked on the test edges." : "";
}

std::string p_text(double p) { return p < 0.001 ? "< 0.001" : fmt::format("{:.3f}", p); }

std::string omission(std::size_t shown, std::size_t all, std::string_view things, std::string_view file) {
  return shown >= all ? "" : fmt::format(" Only {} of the {} {} are shown; {} has the rest.", shown, all, things, file);
}

}  // namespace kith::report
