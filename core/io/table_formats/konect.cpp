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
  RowPlan plan = plan_of_conditions(layout, options);
  plan.score_column = 2;
  if (layout.width > 3) plan.time_column = 3;
  const PairColumns changes = read_edge_rows(layout, plan, options, resources).listed;
  const Buffer<double>& signs = changes.scores;
  const Buffer<double>& times = changes.times;
  NamedPairs& listed = listing.listed;
  const auto edge = [&](std::size_t row) {
    return head.bipartite || head.directed ? listed.pairs[row] : ordered(listed.pairs[row]);
  };
  std::vector<std::size_t> rows(signs.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
    return edge(a) == edge(b) ? !times.empty() && times[a] < times[b] : edge(a) < edge(b);
  });
  std::vector<bool> removed(rows.size());
  for (std::size_t i = rows.size(); i-- > 0;) {
    const std::size_t row = rows[i];
    removed[row] = signs[row] < 0 || (i + 1 < rows.size() && removed[rows[i + 1]] && edge(row) == edge(rows[i + 1]));
    if (!removed[row]) continue;
    listed.declared[0].push_back(listed.pairs[row].source);
    listed.declared[1].push_back(listed.pairs[row].target);
  }
  listed.keep([&](std::size_t row) { return !removed[row]; });
  listing.how.push_back(counted(rows.size() - listed.pairs.size(), "row") + " of edges that were removed left out");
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
