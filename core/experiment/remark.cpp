#include <kith/experiment/remark.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace kith {
namespace {

// These are part of the format of results.csv.
constexpr std::string_view nothing_ranked = "ranks no test edge above a non-edge";
constexpr std::string_view share_unscored = "% of the test edges have no score";

}  // namespace

Remark Remark::on(const ExactRanking& ranking) {
  const kith_level &first = ranking.levels.front(), &last = ranking.levels.back();
  const bool any_unscored = last.score == std::numeric_limits<double>::lowest();
  return {first.tied > 0 && first.above + first.tied == ranking.negatives,
          any_unscored ? static_cast<double>(last.hits) / static_cast<double>(ranking.positives) : 0};
}

Remark Remark::parse(std::string_view text) {
  const std::size_t percent = text.find(share_unscored);
  return {text.ends_with(nothing_ranked),
          percent == std::string_view::npos ? 0 : parse_number(text.substr(0, percent)).value_or(0) / 100};
}

Remark Remark::mean_of(std::span<const Remark> remarks) {
  Remark mean{!remarks.empty() && std::ranges::all_of(remarks, &Remark::ranks_nothing)};
  for (const Remark& remark : remarks) mean.unscored += remark.unscored / static_cast<double>(remarks.size());
  return mean;
}

std::string Remark::text() const {
  std::vector<std::string> parts;
  if (unscored > 0) parts.push_back(fmt::format("{:.3g}{}", 100 * unscored, share_unscored));
  if (ranks_nothing) parts.emplace_back(nothing_ranked);
  return joined(parts, ", and it ");
}

}  // namespace kith
