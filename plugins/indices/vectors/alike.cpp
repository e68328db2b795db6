#include <kith/plugin.hpp>

#include "../../spectra/balance.hpp"
#include "../../spectra/low_rank.hpp"

namespace {

using kith::Node;
using kith::SparseRows;

// One step of D^(-1/2)·(A + I)·D^(-1/2), where D counts the loops.
SparseRows smoothed(kith::Host host, kith::Graph graph, const SparseRows& given) {
  double entries = 0;
  for (Node x = 0; x < graph.nodes(); ++x) {
    std::size_t most = given.length(x);
    for (const Node z : graph.neighbours(x)) most += given.length(z);
    entries += static_cast<double>(std::min<std::size_t>(most, given.width));
  }
  host.require_memory(12 * std::max(0.0, 2 * entries - static_cast<double>(given.values.size())),
                      "the smoothed attributes");
  SparseRows rows{given.width};
  std::vector<double> sums(given.width);
  std::vector<Node> touched;
  for (Node x = 0; x < graph.nodes(); ++x) {
    host.stop_if_cancelled();
    const auto add = [&](Node z, double weight) {
      const double share = weight / std::sqrt((graph.strength(x) + 1) * (graph.strength(z) + 1));
      for (std::uint64_t i = given.offsets[z]; i < given.offsets[z + 1]; ++i) {
        if (sums[given.columns[i]] == 0) touched.push_back(given.columns[i]);
        sums[given.columns[i]] += share * given.values[i];
      }
    };
    add(x, 1);
    for (std::size_t i = 0; i < graph.degree(x); ++i) add(graph.neighbours(x)[i], graph.weight(x, i));
    if (touched.size() > given.width / 16) {
      touched.resize(given.width);
      std::iota(touched.begin(), touched.end(), 0);
    } else {
      std::ranges::sort(touched);
    }
    for (const Node column : touched) rows.add(column, std::exchange(sums[column], 0));
    touched.clear();
    rows.end_row();
  }
  return rows;
}

}  // namespace

struct Alike {
  static constexpr kith::About about{
      .name = "alike",
      .summary = "the cosine of two nodes' attributes, which needs no edge",
      .formula =
          "cos(v(x), v(y)), where V = Â^steps·X at a low rank, X has rows of length 1, and Â is A + I, normalised",
      .cost = "the pairs that share an attribute, or all pairs",
      .weights = kith::Weights::positive};
  static constexpr std::array parameters{
      kith::choice("scaling", "balanced|none",
                   "balanced standardises measurements, and weighs words and categories by their rarity"),
      kith::integer("steps", 0, "how often each node's attributes are mixed with its neighbours'").between(0, 20),
      kith::integer("rank", kith::unset, "keep only so many principal directions, before those steps")
          .between(1, spectra::most_rank)};

  explicit Alike(kith::Point given) : point(given) {}

  kith::NodeVectors vectors(kith::Host host, kith::Graph graph) const {
    SparseRows rows = kith::attributes_of(graph);
    if (point.choice("scaling") == "balanced") rows = spectra::balanced(rows);
    kith::normalise(rows);
    if (point.has("rank")) rows = spectra::truncated_svd(host, rows, point.whole("rank")).left;
    for (unsigned step = 0; step < point.whole("steps"); ++step) rows = smoothed(host, graph, rows);
    kith::normalise(rows);
    return {std::move(rows)};
  }

  kith::Point point;
};

KITH_EXPORT(kith::VectorProduct<Alike>)
