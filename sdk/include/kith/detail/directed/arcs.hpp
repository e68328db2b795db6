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
    either_ = Lists(merged(host));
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
    rows.offsets.resize(std::size_t{rows.width} + 1);
    for (Node x = 1; x <= rows.width; ++x) rows.offsets[x] = graph.offset(first + x) - graph.offset(first);
    rows.columns.resize(graph.edges());
    const Node* const neighbours = graph.neighbours(first).data();
    for (std::size_t i = 0; i < rows.columns.size(); ++i) rows.columns[i] = neighbours[i] - other;
    if (graph.weighted()) rows.values.assign(graph.weights(first).data(), graph.weights(first).data() + graph.edges());
    return Lists(std::move(rows));
  }

  // Each piece of the nodes is merged where it would begin if no two arcs were opposite, and is then moved up.
  SparseRows merged(Host host) const {
    const SparseRows &a = out_.rows, &b = in_.rows;
    SparseRows either{a.width, Buffer<std::uint64_t>(a.offsets.size(), 0), Buffer<Node>(2 * a.columns.size()),
                      Buffer<double>(2 * a.values.size())};
    host.for_pieces(a.size(), [&](std::uint64_t begin, std::uint64_t end) {
      std::uint64_t next = a.offsets[begin] + b.offsets[begin];
      for (std::uint64_t x = begin; x < end; ++x) either.offsets[x + 1] = next = merge_row(x, next, either);
    });
    for (std::uint64_t begin = Host::nodes_in_piece; begin < a.size(); begin += Host::nodes_in_piece) {
      const std::uint64_t end = std::min<std::uint64_t>(begin + Host::nodes_in_piece, a.size());
      const std::uint64_t from = a.offsets[begin] + b.offsets[begin];
      const std::uint64_t gap = from - either.offsets[begin];
      const auto move_up = [&](auto& all) {
        if (gap > 0 && !all.empty())
          std::copy(all.data() + from, all.data() + either.offsets[end], all.data() + from - gap);
      };
      move_up(either.columns);
      move_up(either.values);
      for (std::uint64_t x = begin; x < end; ++x) either.offsets[x + 1] -= gap;
    }
    return either;
  }

  // Writes from `next` on, and returns where it has ended.
  std::uint64_t merge_row(std::uint64_t x, std::uint64_t next, SparseRows& either) const {
    const SparseRows &a = out_.rows, &b = in_.rows;
    const std::uint64_t a_end = a.offsets[x + 1], b_end = b.offsets[x + 1];
    for (std::uint64_t i = a.offsets[x], j = b.offsets[x]; i < a_end || j < b_end; ++next) {
      const Node u = i < a_end ? a.columns[i] : UINT32_MAX;
      const Node v = j < b_end ? b.columns[j] : UINT32_MAX;
      either.columns[next] = std::min(u, v);
      if (!a.values.empty()) either.values[next] = (u <= v ? a.values[i] : 0) + (v <= u ? b.values[j] : 0);
      i += u <= v ? 1 : 0;
      j += v <= u ? 1 : 0;
    }
    return next;
  }

  Lists out_, in_, either_;
};

}  // namespace kith
