// The nodes are the two columns whose names form a known pair. Otherwise each pair of columns has a merit: nodes have
// many values, which repeat, and which the two columns share. The first two are taken unless another pair has far more.
#include "node_columns.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace kith {
namespace {

using Places = std::vector<std::size_t>;

// The columns that hold anything, less the row numbers that pandas and R write with no name.
Places used_columns(const Layout& layout) {
  if (layout.columns.empty()) return {0, 1};
  Places used;
  for (std::size_t place = 0; place < layout.columns.size(); ++place) {
    const std::string_view name = layout.name_of(place);
    const bool unnamed = used.empty() && layout.has_header() && (name.empty() || name.starts_with("Unnamed: "));
    if (layout.columns[place].filled > 0 && !(unnamed && layout.columns[place].is_whole)) used.push_back(place);
  }
  return used;
}

// Whether no value occurs twice. The nodes of a large network seem so in a sample too, but soon repeat in the file.
bool is_key(const Layout& layout, std::size_t place) {
  if (layout.columns[place].has_repeats()) return false;
  NameTable seen;
  Records records(layout.text, layout.data, layout.text.end(),
                  {layout.dialect.separator, layout.dialect.hash_names, true});
  for (std::size_t row = 0; row < 30'000 && records.next(); ++row) {
    seen.intern(fmt::format("{} ", records.field(place)));  // with the space, never a number
    if (seen.text_count() == row) return false;
  }
  return true;
}

// Nodes seldom link to themselves, but nothing keeps a node from equalling a time or a weight.
bool avoid_loops(const Layout& layout, ColumnPair pair) {
  std::unordered_map<std::string_view, std::size_t> counts;
  for (const Sample::Row& row : layout.rows) ++counts[row.field(pair[0])];
  std::size_t meetings = 0;
  for (const Sample::Row& row : layout.rows) {
    if (row.field(pair[0]) == row.field(pair[1])) return false;
    meetings += counts[row.field(pair[1])];
  }
  return meetings >= 2 * layout.rows.size();
}

struct Candidate {
  ColumnPair pair;
  double likeness, merit;
};

// The pairs among the first dozen columns, the first two first.
std::vector<Candidate> candidates_of(const Layout& layout, Places used, bool bipartite) {
  used.resize(std::min<std::size_t>(used.size(), 12));
  const Column &a = layout.columns[used[0]], &b = layout.columns[used[1]];
  // A path or a ring has each node once in each column.
  const bool is_path =
      !layout.has_header() && used.size() == 3 && !a.has_repeats() && !b.has_repeats() && a.likeness_to(b) > 0.5;
  std::vector<double> worth;
  for (const std::size_t place : used) {
    const Column& column = layout.columns[place];
    const bool is_first = worth.size() < 2;
    const bool is_value = (column.is_numeric && !column.is_whole) || column.is_time ||
                          (column.is_year && !is_first && !b.is_year) || names_a_value(layout.name_of(place));
    if (is_value && !(is_first && a.likeness_to(b) > 0.3)) {
      worth.push_back(is_first ? 0.1 : 0);
    } else {
      const bool is_row_id =
          layout.rows.size() >= (layout.has_header() ? 3 : 8) && !(is_path && is_first) && is_key(layout, place);
      worth.push_back(is_row_id ? 0.01 : column.has_few_values() ? 0.1 : 1);
    }
  }
  std::vector<Candidate> candidates;
  for (std::size_t i = 0; i < used.size(); ++i) {
    for (std::size_t j = i + 1; j < used.size(); ++j) {
      const Column &first = layout.columns[used[i]], &second = layout.columns[used[j]];
      const double likeness = bipartite ? 0 : first.likeness_to(second);
      // Any two counts may be alike, whereas words are shared by no accident.
      const double merit = worth[i] * worth[j] * (likeness * (first.is_text && likeness > 0.3 ? 5 : 1) + 0.1) *
                           static_cast<double>(std::min(first.values.size(), second.values.size()));
      const ColumnPair pair{used[i], used[j]};
      if (merit > 0)
        candidates.push_back({pair, likeness, merit * (likeness > 0.5 && avoid_loops(layout, pair) ? 2 : 1)});
    }
  }
  return candidates;
}

bool is_ragged(const Layout& layout, const Places& used) {
  return std::ranges::any_of(layout.rows, [&](const Sample::Row& row) { return row.fields.size() <= used.back(); });
}

bool first_two_are_nodes(const Layout& layout, const Places& used, bool bipartite) {
  const Column &a = layout.columns[used[0]], &b = layout.columns[used[1]];
  if (a.is_share || b.is_share || a.is_time != b.is_time || (a.is_time && !a.is_whole)) return false;
  // The words of one name may have been taken for several fields.
  if (layout.dialect.spaced() && layout.has_text_extras() && is_ragged(layout, used)) return false;
  if (used.size() == 3 && a.values.size() == 1 && !b.has_repeats() && !layout.columns[used[2]].is_text)
    return true;  // a star
  const std::vector<Candidate> candidates = candidates_of(layout, used, bipartite);
  const Candidate& first = candidates[0];
  const auto is_rival = [&](const Candidate& other) {
    const Column &x = layout.columns[other.pair[0]], &y = layout.columns[other.pair[1]];
    // Shared words are nodes.
    if (other.pair[0] <= used[1] && other.pair[1] > used[1] && y.is_text &&
        10 * y.values_shared_with(x) >= y.values.size())
      return true;
    if (other.pair[0] > used[1] && (first.likeness > 0.3 || x.has_few_values())) return false;
    // Ratings and types are no rivals. In a short table the nodes are as few, and only row numbers give them away.
    const bool after_row_numbers = layout.has_header() && a.is_whole && !a.has_repeats();
    if (y.has_few_values() && (other.likeness < 0.3 || (y.values.size() <= 5 && !after_row_numbers && !b.is_text)))
      return false;
    const double margin = other.likeness > std::max(first.likeness, 0.3) ? 2
                          : y.is_text && first.likeness <= 0             ? 1.5
                                                                         : 15;
    return other.merit > margin * first.merit;
  };
  // A wide table whose first columns have nothing in common is about other things.
  const bool is_other_table = layout.has_header() && used.size() > 5 && first.likeness <= 0 && !bipartite;
  return !is_other_table && std::ranges::none_of(candidates, is_rival);
}

bool is_matrix(const Layout& layout, const Places& used) {
  const Column &a = layout.columns[used[0]], &b = layout.columns[used[1]];
  const std::size_t rows = layout.rows.size();
  if (rows < 3 ||
      !std::all_of(used.begin() + 1, used.end(), [&](std::size_t of) { return layout.columns[of].is_numeric; }))
    return false;
  // Its rows have names, each once.
  if (!a.has_repeats() && (b.is_truth || (a.is_text && (used.size() > 4 || 4 * b.zeros > rows)))) return true;
  if (!a.is_numeric || is_ragged(layout, used)) return false;
  const auto cell = [&](std::size_t row, std::size_t column) { return layout.rows[row].field(used[column]); };
  const bool mirrored = (cell(0, 1) == cell(1, 0) && cell(0, 2) == cell(2, 0) && cell(1, 2) == cell(2, 1)) ||
                        (cell(0, 0) == "0" && cell(1, 1) == "0" && cell(2, 2) == "0");
  return (a.is_truth && b.is_truth) || (rows == used.size() && (mirrored || rows > 5)) ||
         (used.size() > 3 && 3 * std::min(a.zeros, b.zeros) > rows);
}

// "Name, Friend 1, Friend 2, Friend 3", as a survey has it.
bool numbers_the_neighbours(const Layout& layout, const Places& used) {
  if (!layout.has_header() || used.size() < 3 || layout.columns[used[0]].has_repeats()) return false;
  const auto stem = [&](std::size_t place) { return stem_of(layout.name_of(used[place])); };
  const Column& a = layout.columns[used[0]];
  return stem(0) != stem(1) && stem(1) == stem(2) && !layout.columns[used[1]].is_share &&
         !layout.columns[used[1]].is_truth &&
         ((used.size() > 3 && stem(1) == stem(3)) || (a.is_text && a.likeness_to(layout.columns[used[1]]) > 0.3));
}

// Each row is a node and its neighbours, so the further columns are like the second.
bool is_adjacency_list(const Layout& layout, const Places& used) {
  const Column &b = layout.columns[used[1]], &c = layout.columns[used[2]];
  if (layout.has_header() || c.is_text != b.is_text || c.is_whole != b.is_whole || c.is_time) return false;
  const auto is_like_b = [&](std::size_t place) { return b.likeness_to(layout.columns[place]) > 0.3; };
  const bool all_alike = std::all_of(used.begin() + 2, used.end(), is_like_b);
  if (!is_ragged(layout, used))
    return all_alike &&
           (used.size() > 5 || ((b.is_text || used.size() > 3) && is_like_b(used[0]) && is_key(layout, used[0])));
  return is_key(layout, used[0]) ||
         (!b.is_text && (used.size() > 4 || (all_alike && c.values_shared_with(b) == c.values.size())));
}

std::optional<Remedy> other_format(const Layout& layout, const Places& used) {
  const std::vector<Sample::Row>& rows = layout.rows;
  Remedy list{{{"format", "adjlist"}}, "it is an adjacency list: each row is a node and its neighbours"};
  if (std::ranges::all_of(rows, [](const Sample::Row& row) { return row.field(0).ends_with(':'); })) return list;
  if (used.size() == 2) return std::nullopt;
  // pandas may have numbered the columns above them.
  if (used.size() > 5 && rows.size() == (rows[0].field(5) == "5" && rows.size() == 3 ? 3 : 2) &&
      !is_ragged(layout, used))
    return Remedy{{{"format", "edge_index"}}, "one row holds the sources and the next the targets"};
  if (is_matrix(layout, used)) return Remedy{{{"format", "matrix"}}, "it is an adjacency matrix"};
  return is_adjacency_list(layout, used) ? std::optional(list) : std::nullopt;
}

}  // namespace

std::vector<Remedy> likely_node_columns(const Layout& layout, bool bipartite) {
  const Places used = used_columns(layout);
  std::vector<Candidate> candidates =
      used.size() > 2 ? candidates_of(layout, used, bipartite) : std::vector<Candidate>();
  for (const NamedPair& pair : named_pairs(layout.header.names))
    candidates.push_back({{pair.first, pair.second}, 0, HUGE_VAL});
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
  std::vector<Remedy> remedies;
  remedies.reserve(candidates.size());
  for (const Candidate& candidate : candidates) remedies.push_back(layout.remedy_of_columns(candidate.pair));
  return remedies;
}

std::vector<Remedy> choose_node_columns(Layout& layout, bool bipartite) {
  const Places used = used_columns(layout);
  if (used.size() < 2 || layout.rows.empty()) return {};
  layout.nodes = {used[0], used[1]};
  const std::vector<NamedPair> named = named_pairs(layout.header.names);
  const std::string_view a = layout.name_of(used[0]), b = layout.name_of(used[1]);
  bool is_known = signs_of_two_kinds(a, b) == 3;
  bool is_named_otherwise = names_a_value(a) || names_a_value(b);
  if (!named.empty()) {
    const bool sole = named.size() == 1 || named[0].doubt < named[1].doubt;
    const bool leads = named[0].first == used[0] && named[0].second == used[1];
    const auto values =
        std::ranges::count_if(used, [&](std::size_t place) { return names_a_value(layout.name_of(place)); });
    const bool sure = named[0].doubt < 2 ? sole || leads : sole && (leads || values + 2 == std::ssize(used));
    if (sure) layout.nodes = {named[0].first, named[0].second};
    is_named_otherwise = !sure && (named[0].doubt < 2 || !is_column_word(a) || !is_column_word(b));
    is_known = is_known || sure;
  }
  std::vector<Remedy> remedies;
  if (const std::optional<Remedy> other = is_known ? std::nullopt : other_format(layout, used)) {
    remedies.push_back(*other);
  } else if (numbers_the_neighbours(layout, used)) {
    remedies.push_back({{{"format", "adjlist"}, {"header", "yes"}}, "each row is a node and its neighbours"});
  }
  if (remedies.empty() && !is_named_otherwise && !layout.outgrows_header &&
      (is_known || used.size() == 2 || first_two_are_nodes(layout, used, bipartite)))
    return {};
  if (!layout.outgrows_header) std::ranges::move(likely_node_columns(layout, bipartite), std::back_inserter(remedies));
  // The first two are always on offer.
  remedies.insert(remedies.begin() + std::min<std::ptrdiff_t>(std::ssize(remedies), 2),
                  layout.remedy_of_columns(layout.nodes));
  return remedies;
}

}  // namespace kith
