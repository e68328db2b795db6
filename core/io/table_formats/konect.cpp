#include "konect.hpp"

#include <kith/runtime/text.hpp>

#include <algorithm>
#include <numeric>

#include "graph_formats/numbered.hpp"

namespace kith {

std::optional<KonectHead> konect_head(const Text& text) {
  const std::string start = lower_case(trimmed(text.bytes.substr(0, 400)));
  const std::vector<std::string_view> lines = words(start, "\r\n");
  if (!start.starts_with('%')) return std::nullopt;
  const std::vector<std::string_view> said = words(lines[0], "% \t,;");
  if (said.empty()) return std::nullopt;
  KonectHead head{.bipartite = said[0] == "bip" || (said[0] == "bipartite" && said.size() <= 2),
                  .directed = said[0] == "asym",
                  .dynamic = said.size() > 1 && said[1] == "dynamic"};
  if (!head.bipartite && !head.directed && said[0] != "sym") return std::nullopt;
  const std::vector<std::string_view> counts = words(lines.size() > 2 && lines[1][0] == '%' ? lines[1] : "", "% \t,;");
  if (counts.size() == 3 &&
      std::ranges::all_of(counts, [](std::string_view count) { return is_digits(count) && count.size() <= 9; })) {
    for (const int end : {0, 1}) head.nodes.at(end) = static_cast<Node>(cell_number(counts[end + 1]));
  }
  return head;
}

void apply_removals(Listing& listing, const KonectHead& head, const Layout& layout, const ReadOptions& options,
                    const Resources& resources) {
  const auto values_in = [&](std::size_t column) {
    RowPlan plan = plan_of_conditions(layout, options);
    plan.value_column = column;
    plan.values_are_times = column == 3;
    return read_edge_rows(layout, plan, options, resources).listed.values;
  };
  NamedPairs& listed = listing.listed;
  const Buffer<double> signs = values_in(2);
  const Buffer<double> times = layout.width > 3 ? values_in(3) : Buffer<double>(signs.size(), 0);
  const auto edge = [&](std::size_t row) {
    return head.bipartite || head.directed ? listed.pairs[row] : ordered(listed.pairs[row]);
  };
  std::vector<std::size_t> rows(signs.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(
      rows, [&](std::size_t a, std::size_t b) { return edge(a) == edge(b) ? times[a] < times[b] : edge(a) < edge(b); });
  Pairs pairs;
  Buffer<double> values;
  bool removed = false;
  for (std::size_t i = rows.size(); i-- > 0;) {
    removed = signs[rows[i]] < 0 || (removed && edge(rows[i]) == edge(rows[i + 1]));
    if (removed) {
      listed.declared[0].push_back(listed.pairs[rows[i]].source);
      listed.declared[1].push_back(listed.pairs[rows[i]].target);
      continue;
    }
    pairs.push_back(listed.pairs[rows[i]]);
    if (!listed.values.empty()) values.push_back(listed.values[rows[i]]);
  }
  listing.how.push_back(counted(rows.size() - pairs.size(), "row") + " of edges that were removed left out");
  listed.pairs = std::move(pairs);
  listed.values = std::move(values);
}

void declare_counted_nodes(Listing& listing, const KonectHead& head, const Text& text, const Resources& resources) {
  const auto is_counted = [&](Pair pair) { return pair.source - 1 < head.nodes[0] && pair.target - 1 < head.nodes[1]; };
  if (listing.listed.pairs.empty() || !std::ranges::all_of(listing.listed.pairs, is_counted)) return;
  require_memory(64.0 * std::max(head.nodes[0], head.nodes[1]), resources.memory,
                 "the nodes that " + text.name + " counts");
  declare_numbers(listing.listed, 1, head.nodes[0]);
  if (listing.listed.bipartite) declare_numbers(listing.listed, 1, head.nodes[1], 1);
}

}  // namespace kith
