// METIS: "nodes edges [fmt [ncon]]", then a line for each node with its neighbours.
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "graph_formats.hpp"
#include "numbered.hpp"

namespace kith {

Listing read_metis(const Text& text, const ReadOptions& /*options*/, const Resources& resources) {
  Lines lines(text, resources);
  if (!lines.next()) throw text.error("has no line with the numbers of nodes and edges; the file may be cut short");
  const Lines header = lines;
  const auto misfit = [&](const std::string& what) {
    return header.error(fmt::format("as METIS, {}; if it is an edge list, read it with `--format edges`", what));
  };
  const Node nodes = lines.node_count(0);
  const std::uint64_t edges = lines.count(1, "the number of edges");
  // The digits of fmt say whether there are node sizes, node weights and edge weights.
  const std::uint64_t code = lines.words().size() > 2 ? lines.count(2, "the format code") : 0;
  if (code % 10 > 1 || code / 10 % 10 > 1 || code / 100 > 1)
    throw misfit("the format code must be up to three digits, each 0 or 1");
  const std::uint64_t node_weights =
      lines.words().size() > 3 ? std::min<std::uint64_t>(lines.count(3, "the number of weights"), max_line_bytes) : 1;
  // In DIMACS10's files, 100 marks a multigraph instead, whose second number counts all that its lines list.
  std::uint64_t listed = 0;
  for (Lines ahead = lines; code == 100 && ahead.next();) listed += ahead.words().size();
  const bool is_multigraph = code == 100 && listed == edges;
  const std::size_t first_neighbour = (is_multigraph ? 0 : code / 100) + code / 10 % 10 * node_weights;
  const std::size_t stride = 1 + code % 10;

  Listing listing{.listed = {}, .how = {"METIS"}, .hash = {}};
  std::uint64_t ends = 0;
  // Editors drop the empty lines of the last nodes if those have no edge; the count of edges still checks the file.
  for (Node x = 1; x <= nodes && lines.next(true); ++x) {
    const std::size_t count = lines.words().size();
    if (count < first_neighbour || (count - first_neighbour) % stride != 0) {
      throw lines.error("the line lacks a weight that the format code promises; correct one of them");
    }
    for (std::size_t place = first_neighbour; place < count; place += stride) {
      const Node y = lines.node(place, nodes);
      listing.add({x, y}, stride == 2 ? lines.number(place + 1) : 1);
      ends += x == y ? 2 : 1;
    }
  }
  if (lines.next()) throw misfit(fmt::format("this promises {}, and more lines follow", counted(nodes, "node")));
  if (ends / 2 != edges && listing.listed.pairs.size() != edges) {
    throw misfit(fmt::format("this promises {}, and the file has {}", counted(edges, "edge"), ends / 2));
  }
  declare_numbers(listing.listed, 1, nodes);
  return listing;
}

}  // namespace kith
