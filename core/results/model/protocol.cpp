#include <kith/results/protocol.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace kith {

std::vector<std::string> IndexEntry::swept() const {
  std::vector<std::string> names;
  for (const auto& [parameter, listed] : values) {
    if (listed.size() > 1) names.push_back(parameter);
  }
  std::ranges::stable_sort(names, std::greater(), [&](const std::string& key) { return values.at(key).size(); });
  return names;
}

// Entries may share a label, as 'hem k=2' and 'hem k=3' do. Their distinctions then say how they differ.
void tell_apart(std::vector<IndexEntry>& entries) {
  std::map<std::string, std::vector<IndexEntry*>> namesakes;
  for (IndexEntry& entry : entries) namesakes[entry.label_pattern].push_back(&entry);
  for (const auto& named : namesakes) {
    const std::vector<IndexEntry*>& group = named.second;
    for (IndexEntry* const entry : group) {
      if (std::ranges::any_of(group, [&](const IndexEntry* other) { return other->index != entry->index; }))
        entry->distinction += " " + entry->index;
      for (const auto& parameter : entry->values) {
        const auto differs = [&](const IndexEntry* other) {
          const auto found = other->values.find(parameter.first);
          return other->index == entry->index && (found == other->values.end() || found->second != parameter.second);
        };
        if (std::ranges::any_of(group, differs))
          entry->distinction += fmt::format(" {}={}", parameter.first, joined(parameter.second, ","));
      }
    }
  }
}

Coordinates coordinates_of(std::string_view text) {
  Coordinates coordinates;
  for (const std::string_view pair : words(text)) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos) coordinates.emplace(pair.substr(0, equals), pair.substr(equals + 1));
  }
  return coordinates;
}

std::string text_of(const Coordinates& coordinates) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : coordinates) pairs.emplace_back(name).append("=").append(value);
  return joined(pairs, " ");
}

std::string fill_in(std::string_view pattern, const std::function<std::string(const std::string&)>& value_of) {
  std::string filled;
  for (std::size_t open = pattern.find('{'); open != std::string_view::npos; open = pattern.find('{')) {
    const std::size_t close = pattern.find('}', open);
    if (close == std::string_view::npos) break;
    filled.append(pattern.substr(0, open)).append(value_of(lower_case(pattern.substr(open + 1, close - open - 1))));
    pattern.remove_prefix(close + 1);
  }
  return filled.append(pattern);
}

}  // namespace kith
