#include "column_names.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <array>
#include <map>

#include "cells.hpp"

namespace kith {
namespace {

struct Opposites {
  std::string_view first, second;
};

// Those that are surest come first.
constexpr std::size_t sure_opposites = 2;
constexpr std::array<Opposites, 9> opposites{{
    {"source src from origin orig sender", "target tgt trg dst dest destination to receiver recipient sink"},
    {"follower citing regulator bait", "followee followed following cited regulated prey"},
    {"start", "end"},
    {"head subject", "tail object"},
    {"first left parent", "second right child"},
    {"1 one", "2 two"},
    {"a", "b"},
    {"u i", "v j"},
    {"x", "y"},
}};

constexpr std::string_view node_words =
    "id ids node nodes nodeid vertex name label user userid person people friend friends member actor character author "
    "coauthor paper gene protein interactor drug disease species city country airport station page account player team "
    "contact employee colleague student company word entity item movie product book song artist customer ego alter "
    "neighbour neighbor partner subject object col column var ip address host";
constexpr std::string_view value_words =
    "weight score value type time timestamp date year count rating relation relationship interaction strength since "
    "sign";
constexpr std::string_view other_words = "source target from to unnamed";

bool listed(std::string_view list, std::string_view word) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

// "FromNodeId" and "from_node_id" are from, node, id; "protein1" is protein, 1.
Fields words_in(std::string_view field) {
  enum class Kind { gap, digit, lower, upper };
  Fields found;
  Kind before = Kind::gap;
  for (const char letter : field.substr(0, 200)) {
    Kind kind = (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0 ? Kind::lower : Kind::gap;
    if (letter >= 'A' && letter <= 'Z') kind = Kind::upper;
    if (letter >= '0' && letter <= '9') kind = Kind::digit;
    if (kind != Kind::gap) {
      if (kind != before && !(before == Kind::upper && kind == Kind::lower)) found.emplace_back();
      found.back() += kind == Kind::upper ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    before = kind;
  }
  // In one letter case, "FROMNODEID" and "genea" show no seams.
  if (found.size() != 1 || listed(node_words, found[0])) return found;
  const std::string whole = found[0];
  for (std::size_t seam = 1; seam < whole.size(); ++seam) {
    const std::string front = whole.substr(0, seam);
    const std::string back = whole.substr(seam);
    const bool directed = listed(opposites[0].first, front) || listed(opposites[0].second, front);
    if ((directed && listed(node_words, back)) || (listed(node_words, front) && listed("a b id", back)))
      return {front, back};
  }
  return found;
}

bool is_marker(std::string_view word) { return is_digits(word) || word.size() == 1; }

// Which of the opposites a column's telling word is among, and the rest of its name.
using End = std::pair<std::size_t, Fields>;

}  // namespace

std::vector<NamedPair> named_pairs(const Fields& names) {
  std::map<End, std::array<std::optional<std::size_t>, 2>> ends;
  for (std::size_t column = 0; column < std::min<std::size_t>(names.size(), 500); ++column) {
    const Fields all = is_digits(names[column]) ? Fields() : words_in(names[column]);
    for (std::size_t place = 0; place < all.size(); ++place) {
      for (std::size_t opposite = 0; opposite < opposites.size(); ++opposite) {
        const bool second = listed(opposites.at(opposite).second, all[place]);
        if (!second && !listed(opposites.at(opposite).first, all[place])) continue;
        End end{opposite, all};
        end.second.erase(end.second.begin() + static_cast<std::ptrdiff_t>(place));
        std::optional<std::size_t>& known = ends[end].at(second ? 1 : 0);
        known = known.value_or(column);
      }
    }
  }
  std::vector<NamedPair> pairs;
  for (const auto& [end, columns] : ends) {
    if (!columns[0] || !columns[1]) continue;
    const bool of_nodes =
        std::ranges::all_of(end.second, [](const std::string& word) { return listed(node_words, word); });
    const int doubt = end.second.empty() ? (end.first < sure_opposites ? 0 : 2) : of_nodes ? 1 : 2;
    pairs.push_back({*columns[0], *columns[1], doubt, end.first == 0 && doubt < 2});
  }
  std::ranges::sort(pairs, {}, [](const NamedPair& pair) { return std::pair(pair.doubt, pair.first); });
  return pairs;
}

bool is_column_word(std::string_view field) {
  const std::string stem = stem_of(field);
  const std::vector<std::string_view> all = words(stem);
  return !all.empty() && std::ranges::all_of(all, [](std::string_view word) {
    return listed(node_words, word) || listed(value_words, word) || listed(other_words, word);
  });
}

bool names_a_value(std::string_view field) { return listed(value_words, lower_case(field)); }

bool names_a_label(std::string_view field) { return listed("label class y link edge exists", lower_case(field)); }

std::string stem_of(std::string_view field) {
  Fields all = words_in(field);
  if (all.size() > 1 && is_marker(all.back())) all.pop_back();
  return all.empty() ? std::string(field) : joined(all, " ");
}

int signs_of_two_kinds(std::string_view first, std::string_view second) {
  if (first.empty() || second.empty() || is_digits(first)) return 0;
  const auto mentions = [](std::string_view field, std::string_view list) {
    return std::ranges::any_of(words_in(field), [list](const std::string& word) { return listed(list, word); });
  };
  const auto either_way = [&](const auto& holds) { return holds(first, second) || holds(second, first); };
  const auto is_same_kind = [&](std::string_view one, std::string_view other) {
    const std::string others = joined(words_in(other), " ");
    return mentions(one, "friend coauthor partner neighbour neighbor alter colleague contact manager parent follows") ||
           std::ranges::all_of(words_in(one), [&](const std::string& word) { return listed(others, word); });
  };
  const auto is_agent_and_thing = [&](std::string_view agent, std::string_view thing) {
    return mentions(agent, "user userid customer author actor student drug") &&
           mentions(thing, "item movie film product book song artist paper course disease");
  };
  if (!named_pairs({std::string(first), std::string(second)}).empty()) return -1;
  return either_way(is_agent_and_thing) ? 3 : either_way(is_same_kind) ? -1 : 1;
}

std::optional<std::size_t> column_named(const Fields& names, std::string_view wanted) {
  auto found = std::ranges::find(names, wanted);
  const auto plain = [](std::string_view name) { return joined(words_in(name), ""); };
  if (found == names.end() && !plain(wanted).empty()) found = std::ranges::find(names, plain(wanted), plain);
  return found == names.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - names.begin()));
}

}  // namespace kith
