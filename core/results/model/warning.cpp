#include <kith/results/warning.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace kith {
namespace {

// These are part of the format of results.csv.
constexpr std::string_view nothing_ranked = "ranks no test edge above a non-edge";
constexpr std::string_view share_unscored = "% of the test edges have no score";

}  // namespace

ValueWarning ValueWarning::parse(std::string_view text) {
  const std::size_t percent = text.find(share_unscored);
  return {text.ends_with(nothing_ranked),
          percent == std::string_view::npos ? 0 : parse_number(text.substr(0, percent)).value_or(0) / 100};
}

ValueWarning ValueWarning::mean_of(std::span<const ValueWarning> warnings) {
  ValueWarning mean{!warnings.empty() && std::ranges::all_of(warnings, &ValueWarning::ranks_nothing)};
  for (const ValueWarning& warning : warnings) mean.unscored += warning.unscored / static_cast<double>(warnings.size());
  return mean;
}

std::string ValueWarning::text() const {
  std::vector<std::string> parts;
  if (unscored > 0) parts.push_back(fmt::format("{:.3g}{}", 100 * unscored, share_unscored));
  if (ranks_nothing) parts.emplace_back(nothing_ranked);
  return joined(parts, ", and it ");
}

}  // namespace kith
