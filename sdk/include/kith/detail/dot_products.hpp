// All dot products among the nodes' vectors, a few rows at a time, and never as a whole matrix. Sixteen sources are
// laid side by side, a lane for each, and each target's vector is multiplied into them: whole if the vectors are
// dense, or entry by entry. Where few pairs share a column, an index of the columns finds just those. A pair's terms
// are added in the order of the columns, and fused only if the vectors are dense, so it has the same bits as in its
// row.
#pragma once

#include <kith/detail/simd/fused.hpp>
#include <kith/detail/sparse/product.hpp>
#include <kith/sdk/index.hpp>
#include <kith/sdk/sparse_rows.hpp>

#include <optional>

namespace kith {

struct NodeVectors {
  SparseRows rows;            // one for each node
  Buffer<double> signs = {};  // of each column's term, 1 or -1; empty for all ones
};

namespace detail {

class DotProducts {
 public:
  struct Scratch {
    Buffer<double> sources;  // [column · 16 + lane]; all 0 between calls
    Buffer<double> scores;
    std::optional<SparseProduct> product;
    std::optional<RowList> rows;
  };

  [[gnu::noinline]] DotProducts(Host host, NodeVectors vectors, Node first_side)
      : vectors_(std::move(vectors.rows)),
        signs_(std::move(vectors.signs)),
        first_side_(first_side),
        simd_(host.vector_bits()) {
    const double nodes = vectors_.size();
    const auto entries = static_cast<double>(vectors_.values.size());
    std::vector<double> holders(vectors_.width);
    for (const Node column : vectors_.columns) ++holders[column];
    const double indexed =
        costs::indexed_products(std::inner_product(holders.begin(), holders.end(), holders.begin(), 0.0));
    const double sparse = costs::sparse_products(nodes, entries);
    const double dense = costs::dense_products(nodes, vectors_.width);
    if (signs_.empty() && indexed < std::min(sparse, dense)) {
      host.require_memory(12 * entries + 16 * (nodes + vectors_.width), "the index of the vectors");
      host.require_scratch(SparseProduct::bytes(std::max(vectors_.size(), vectors_.width)), "a row of scores");
      by_column_ = vectors_.transposed(vectors_.size());
      column_sums_ = by_column_.row_sums();
      is_indexed_ = true;
      return;
    }
    host.require_scratch(8.0 * lanes * vectors_.width, "the sources' vectors");
    all_.resize(vectors_.size());
    std::iota(all_.begin(), all_.end(), 0);
    if (dense < sparse) make_dense(host);
  }

  double score(Pair pair) const {
    const auto [x, y] =
        vectors_.length(pair.source) < vectors_.length(pair.target) ? pair : Pair{pair.target, pair.source};
    double sum = 0;
    if (!dense_.empty()) {
      const double *a = dense_row(x), *b = dense_row(y);
      with_fused_vectors(Simd(), [&]<class Width>(Width) {
        typename Width::Vector sums{};
        for (Node column = 0; column < vectors_.width; ++column)
          Width::add_product(sums, sign(column) * a[column], b[column] - typename Width::Vector{});
        sum = sums[0];
      });
      return sum;
    }
    const auto value_at = [&](const Node* place) { return vectors_.values[place - vectors_.columns.data()]; };
    Graph::merge(vectors_.columns_of(x), vectors_.columns_of(y),
                 [&](const Node* a, const Node* b) { sum += sign(*a) * value_at(a) * value_at(b); });
    return sum;
  }

  // The point is a group of its own.
  void score_rows(Scratch& scratch, const Rows& rows, unsigned point) const {
    if (is_indexed_) return score_by_index(scratch, rows, point);
    const auto [lowest, highest] = std::ranges::minmax(rows.sources());
    const Node begin = highest < first_side_ ? first_side_ : 0;
    Node end = first_side_ > 0 && lowest >= first_side_ ? first_side_ : vectors_.size();
    if (rows.earlier_only()) end = std::min(end, highest);
    if (begin >= end) return;
    lay_out(scratch, rows.sources(), 1);
    grow(scratch.scores, (tile_piece + most_together + 1) * lanes);
    for (Node first = begin; first < end; first += tile_piece) {
      const Node last = std::min(end, first + tile_piece);
      const std::size_t stride = rows.sources().size();
      if (dense_.empty()) {
        with_vectors(simd_, [&]<class Width>(Width) { multiply_sparse<Width>(scratch, first, last, stride); });
      } else {
        with_fused_vectors(simd_, [&]<class Width>(Width) { multiply_dense<Width>(scratch, first, last, stride); });
      }
      rows.open_tile(point, std::span(all_).subspan(first, last - first));
      rows.put(point, scratch.scores.data());
    }
    lay_out(scratch, rows.sources(), 0);
  }

 private:
  static constexpr std::size_t most_together = 6;

  double sign(Node column) const { return signs_.empty() ? 1 : signs_[column]; }
  const double* dense_row(std::size_t x) const { return dense_.data() + x * vectors_.width; }

  void make_dense(Host host) {
    const std::size_t cells = (vectors_.size() + 2 * most_together) * vectors_.width;  // also those fetched ahead
    host.require_memory(8 * static_cast<double>(cells), "the nodes' vectors");
    dense_.assign(cells, 0);
    host.for_nodes(vectors_.size(), [&](Node x) {
      for (std::uint64_t i = vectors_.offsets[x]; i < vectors_.offsets[x + 1]; ++i)
        dense_[std::size_t{x} * vectors_.width + vectors_.columns[i]] = vectors_.values[i];
    });
  }

  void lay_out(Scratch& scratch, std::span<const Node> sources, double factor) const {
    if (scratch.sources.empty()) scratch.sources.assign(vectors_.width * lanes, 0);
    for (std::size_t lane = 0; lane < sources.size(); ++lane) {
      for (std::uint64_t i = vectors_.offsets[sources[lane]]; i < vectors_.offsets[sources[lane] + 1]; ++i)
        scratch.sources[vectors_.columns[i] * lanes + lane] = factor * sign(vectors_.columns[i]) * vectors_.values[i];
    }
  }

  // The sums of one target against all sources, in registers.
  template <class Width>
  struct Sums {
    using Vector = typename Width::Vector;
    static constexpr std::size_t parts = lanes / Width::doubles;

    KITH_IN_KERNEL void add(double value, const double* sources) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < parts; ++i) part[i] += value * reinterpret_cast<const Vector*>(sources)[i];
    }
    KITH_IN_KERNEL void add_fused(double value, const double* sources) {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < parts; ++i)
        Width::add_product(part[i], value, reinterpret_cast<const Vector*>(sources)[i]);
    }
    // With fewer than 16 sources, the next target overwrites the unused lanes.
    KITH_IN_KERNEL void store(double* scores) const {
#pragma GCC unroll 8
      for (std::size_t i = 0; i < parts; ++i) reinterpret_cast<Vector*>(scores)[i] = part[i];
    }

    Vector part[parts] = {};  // NOLINT(modernize-avoid-c-arrays): std::array would drop the vector attributes
  };

  template <class Width>
  void multiply_sparse(Scratch& scratch, Node begin, Node end, std::size_t stride) const {
    const double* const sources = scratch.sources.data();
    for (Node y = begin; y < end; ++y) {
      Sums<Width> sums;
      for (std::uint64_t i = vectors_.offsets[y]; i < vectors_.offsets[y + 1]; ++i)
        sums.add(vectors_.values[i], sources + vectors_.columns[i] * lanes);
      sums.store(&scratch.scores[(y - begin) * stride]);
    }
  }

  // Twelve registers of sums hide the latency of adding.
  template <class Width>
  KITH_IN_KERNEL void multiply_dense(Scratch& scratch, Node begin, Node end, std::size_t stride) const {
    constexpr std::size_t together = 12 / Sums<Width>::parts;
    const double* const sources = scratch.sources.data();
    const std::size_t width = vectors_.width;
    for (std::size_t y = begin; y < end; y += together) {
      std::array<Sums<Width>, together> sums;
      const double* const targets = dense_row(y);
      for (std::size_t column = 0; column < width; ++column) {
        __builtin_prefetch(targets + (width + column) * together);
#pragma GCC unroll 6
        for (std::size_t i = 0; i < together; ++i)
          sums[i].add_fused(targets[i * width + column], sources + column * lanes);
      }
#pragma GCC unroll 6
      for (std::size_t i = 0; i < together; ++i) sums[i].store(&scratch.scores[(y + i - begin) * stride]);
    }
  }

  void score_by_index(Scratch& scratch, const Rows& rows, unsigned point) const {
    if (!scratch.product) {
      scratch.product.emplace(by_column_.as_lists(column_sums_), simd_);
      scratch.rows.emplace(simd_);
    }
    std::array<Terms, lanes> terms;
    for (std::size_t lane = 0; lane < rows.sources().size(); ++lane) {
      const Node x = rows.sources()[lane];
      terms.at(lane) = {vectors_.columns_of(x), vectors_.values_of(x).data(),
                        rows.earlier_only() ? x : vectors_.size()};
    }
    scratch.product->start({terms.data(), rows.sources().size()}, {.least = rows.floor()});
    RowList& found = *scratch.rows;
    unsigned lane = 0;
    for (found.clear(); scratch.product->next(found); found.clear()) {
      for (std::size_t i = 0; i < found.size(); ++i, ++lane) {
        if (found[i].size() == 0) continue;
        rows.open_row(point, lane, found[i].nodes);
        rows.put(point, found[i].values.data());
      }
    }
  }

  SparseRows vectors_;
  Buffer<double> signs_;
  Node first_side_;
  Simd simd_;
  bool is_indexed_ = false;
  SparseRows by_column_;
  Buffer<double> column_sums_, dense_;
  Buffer<Node> all_;
};

}  // namespace detail
}  // namespace kith
