#include "study.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>

namespace kith::report {

std::string text_of(const Coordinates& coordinates) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : coordinates) pairs.emplace_back(name).append("=").append(value);
  return joined(pairs, " ");
}

std::vector<std::string> IndexEntry::swept() const {
  std::vector<std::string> names;
  for (const auto& [parameter, listed] : values) {
    if (listed.size() > 1) names.push_back(parameter);
  }
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& key) { return values.at(key).size(); });
  return names;
}

std::span<const double> Testbed::values_of(std::size_t metric, std::size_t point) const {
  if (point >= values[metric].size()) return {};
  return values[metric][point];
}

double Testbed::fact(const std::string& column) const {
  const auto found = facts.find(column);
  return found == facts.end() ? unset : found->second;
}

bool Study::is_picked_on_test(std::size_t contender) const {
  return contenders[contender].points.size() > 1 && (!protocol.tuning || protocol.tuning->on_test);
}

std::string Study::choice_at(std::size_t point) const {
  const Contender& contender = contenders[points[point].contender];
  if (contender.points.size() == 1) return "";
  const IndexEntry& entry = protocol.entries[contender.entry];
  const std::vector<std::string> swept = entry.swept();
  Coordinates chosen = points[point].at;
  std::erase_if(chosen, [&](const auto& pair) {
    return std::ranges::count(swept, pair.first) == 0 ||
           lower_case(entry.label_pattern).find("{" + pair.first + "}") != std::string::npos;
  });
  return text_of(chosen);
}

}  // namespace kith::report
