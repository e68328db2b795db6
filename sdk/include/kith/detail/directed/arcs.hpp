#pragma once

#include <kith/sdk/host.hpp>
#include <kith/sdk/sparse_rows.hpp>

namespace kith {

// A directed network with each node once, as three kinds of list.
class Arcs {
 public:
  Arcs(Host host, Graph graph) {
    host.require_memory((graph.weighted() ? 48.0 : 16.0) * static_cast<double>(graph.edges()) + 24.0 * graph.nodes(),
                        "the arcs");
    const Node nodes = graph.first_side();
    out_ = lists_from(graph, 0, nodes);
    in_ = lists_from(graph, nodes, 0);
    SparseRows either{nodes};
    either.columns.reserve(2 * graph.edges());
    either.values.reserve(graph.weighted() ? 2 * graph.edges() : 0);
    for (Node x = 0; x < nodes; ++x) merge_row(x, either);
    either_ = Lists(std::move(either));
  }

  Graph out() const { return out_.view(); }
  Graph in() const { return in_.view(); }
  // Without direction. The weights of two opposite arcs add up.
  Graph either() const { return either_.view(); }

 private:
  struct Lists {
    Lists() = default;
    explicit Lists(SparseRows listed) : rows(std::move(listed)), strengths(rows.row_sums()) {}
    Graph view() const { return rows.as_lists(strengths); }

    SparseRows rows;
    Buffer<double> strengths;
  };

  // Of the side that begins at `first`, whose neighbours begin at `other`.
  static Lists lists_from(Graph graph, Node first, Node other) {
    SparseRows rows{graph.first_side()};
    for (Node x = 1; x <= rows.width; ++x) rows.offsets.push_back(graph.offset(first + x) - graph.offset(first));
    rows.columns.resize(graph.edges());
    const Node* const neighbours = graph.neighbours(first).data();
    for (std::size_t i = 0; i < rows.columns.size(); ++i) rows.columns[i] = neighbours[i] - other;
    if (graph.weighted()) rows.values.assign(graph.weights(first).data(), graph.weights(first).data() + graph.edges());
    return Lists(std::move(rows));
  }

  void merge_row(Node x, SparseRows& either) const {
    const SparseRows &a = out_.rows, &b = in_.rows;
    for (std::uint64_t i = a.offsets[x], j = b.offsets[x]; i < a.offsets[x + 1] || j < b.offsets[x + 1];) {
      const Node u = i < a.offsets[x + 1] ? a.columns[i] : UINT32_MAX;
      const Node v = j < b.offsets[x + 1] ? b.columns[j] : UINT32_MAX;
      either.columns.push_back(std::min(u, v));
      if (!a.values.empty()) either.values.push_back((u <= v ? a.values[i] : 0) + (v <= u ? b.values[j] : 0));
      i += u <= v ? 1 : 0;
      j += v <= u ? 1 : 0;
    }
    either.end_row();
  }

  Lists out_, in_, either_;
};

}  // namespace kith
