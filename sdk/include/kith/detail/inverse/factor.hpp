#pragma once

#include <kith/detail/batches.hpp>
#include <kith/detail/inverse/dense_inverse.hpp>
#include <kith/detail/inverse/pattern.hpp>

namespace kith::inverse {

// M = L·D·Lᵀ for a symmetric matrix, real or complex, that needs no pivoting. (Eigen's is for Hermitian ones.) Sixteen
// rows of L are found at once, by the forward solve that also serves right-hand sides. Where L would fill in, the rest
// of the matrix is inverted whole. Exact zeros stay exact, and tiny entries keep their relative accuracy.
template <class Scalar>
class Factor {
 public:
  // M has diagonal(node) on its diagonal, and at each edge `edge` times its weight. With `grounded`, each component's
  // last pivot is taken for the zero that a Laplacian has there, and solves give the inverse of M without that node.
  Factor(Host host, const Pattern& pattern, const std::function<Scalar(Node)>& diagonal, Scalar edge, bool grounded)
      : pattern_(pattern),
        simd_(host.vector_bits()),
        values_(pattern.entries()),
        inverse_pivots_(pattern.size()),
        tail_(host, pattern.tail_end() - pattern.tail_begin()),
        grounded_(grounded) {
    Tile<Scalar> tile(pattern.size());
    Ancestry reach(pattern);
    Buffer<std::uint64_t> filled(pattern.size());
    for (Node column = 0; column < pattern.size(); ++column) filled[column] = pattern.start(column);
    for (Node begin = 0; begin < pattern.size(); begin += lanes) {
      host.stop_if_cancelled();
      const Node end = std::min<Node>(begin + lanes, pattern.size());
      for (Node row = begin; row < end; ++row) {
        tile.set(row, row - begin, diagonal(pattern.node(row)));
        reach.add(row, end);
        std::size_t turn = 0;
        pattern.for_neighbours(row, [&](Node column) {
          const double weight = pattern.weight(row, turn++);
          if (column > row) return;
          tile.set(column, row - begin, edge * weight);
          reach.add(column, end);
        });
      }
      const std::span<const Node> columns = reach.sorted();
      with_vectors(simd_, [&]<class Width>(Width) {
        for (const Node column : columns) {
          filled[column] = extend(column, filled[column], tile, begin, grounded);
          push<Width>(tile, column, filled[column]);
        }
      });
      tile.clear(columns);
      reach.clear();
      if (end > pattern.tail_begin() && begin < pattern.tail_end())
        take_tail_rows(tile, begin, std::min(end, pattern.tail_end()));
    }
  }

  // Completes the factor, on all threads.
  void invert_tail(Host host) { tail_.invert(host, grounded_); }

  Scalar inverse_pivot(Node place) const { return inverse_pivots_[place]; }

  // tile = L⁻¹·tile, where `places` holds the non-zero rows and their ancestors, ascending.
  void forward(Tile<Scalar>& tile, std::span<const Node> places) const {
    with_vectors(simd_, [&]<class Width>(Width) {
      for (const Node column : places) push<Width>(tile, column, pattern_.start(column + 1));
    });
  }

  // After `forward`: solves for the tail's places from `first` on.
  void solve_tail(Tile<Scalar>& tile, Node first = 0) const {
    tail_.multiply(tile.row(pattern_.tail_begin()), std::max(first, pattern_.tail_begin()) - pattern_.tail_begin());
  }

  // After `forward`: adds the tail's share of vᵀ·M⁻¹·v, for each lane's right-hand side v.
  void add_tail_share(Tile<Scalar>& tile, std::array<double, lanes>& sums) const {
    tail_.add_quadratic_forms(tile.row(pattern_.tail_begin()), sums);
  }

  // After `solve_tail`: tile = L⁻ᵀ·D⁻¹·tile at place_at(0 .. count), which ascend, and hold their own ancestors.
  template <class PlaceAt>
  void backward(Tile<Scalar>& tile, std::size_t count, const PlaceAt& place_at) const {
    with_vectors(simd_, [&]<class Width>(Width) {
      for (std::size_t i = count; i-- > 0;) {
        if (!pattern_.in_tail(place_at(i))) pull<Width>(tile, place_at(i));
      }
    });
  }

  // tile = M⁻¹·tile.
  void solve(Tile<Scalar>& tile) const {
    with_vectors(simd_, [&]<class Width>(Width) {
      for (Node column = 0; column < pattern_.size(); ++column) push<Width>(tile, column, pattern_.start(column + 1));
    });
    solve_tail(tile);
    backward(tile, pattern_.size(), [](std::size_t place) { return static_cast<Node>(place); });
  }

 private:
  // What the sparse columns leave of these rows of M.
  void take_tail_rows(Tile<Scalar>& tile, Node begin, Node end) {
    const Node first = pattern_.tail_begin();
    for (Node column = first; column < end; ++column) {
      for (Node row = std::max(begin, column); row < end; ++row)
        tail_.set(row - first, column - first, tile.get(column, row - begin));
    }
    tile.clear(first, end);
  }

  // Appends a column's entries in the 16 rows from `begin`, and returns where it now ends. Kept out of the vector
  // kernels, in which GCC would fuse a complex product's operations, and so change its last bit.
  [[gnu::noinline]] std::uint64_t extend(Node column, std::uint64_t next, const Tile<Scalar>& tile, Node begin,
                                         bool grounded) {
    if (column >= begin) {
      const bool dropped = grounded && pattern_.parent(column) == Pattern::none;
      inverse_pivots_[column] = dropped ? Scalar(0) : Scalar(1) / tile.get(column, column - begin);
    }
    for (; next < pattern_.start(column + 1) && pattern_.rows()[next] < begin + lanes; ++next) {
      values_[next] = tile.get(column, pattern_.rows()[next] - begin) * inverse_pivots_[column];
    }
    return next;
  }

  template <class Width>
  void push(Tile<Scalar>& tile, Node column, std::uint64_t end) const {
    using Values = Row<Scalar, Width>;
    double* const base = tile.row(0);
    const Node* const rows = pattern_.rows();
    const Scalar* const values = values_.data();
    const Values known = Values::at(tile.row(column));
    const std::uint64_t begin = pattern_.start(column);
    in_batches(
        end - begin, [=](std::size_t i) { return rows[begin + i]; },
        [&](std::size_t i, Node row) {
          double* const target = base + row * Tile<Scalar>::stride;
          Values updated = Values::at(target);
          updated.subtract(values[begin + i], known);
          updated.store(target);
        });
  }

  template <class Width>
  void pull(Tile<Scalar>& tile, Node column) const {
    using Values = Row<Scalar, Width>;
    const Node* const rows = pattern_.rows();
    // Two sums hide the latency of adding.
    Values even{};
    Values odd{};
    even.subtract(-inverse_pivots_[column], Values::at(tile.row(column)));
    std::uint64_t entry = pattern_.start(column);
    const std::uint64_t end = pattern_.start(column + 1);
    for (; entry + 1 < end; entry += 2) {
      odd.subtract(values_[entry], Values::at(tile.row(rows[entry])));
      even.subtract(values_[entry + 1], Values::at(tile.row(rows[entry + 1])));
    }
    if (entry < end) odd.subtract(values_[entry], Values::at(tile.row(rows[entry])));
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Values::parts; ++i) even.part[i] += odd.part[i];
    even.store(tile.row(column));
  }

  const Pattern& pattern_;
  Simd simd_;
  Buffer<Scalar> values_, inverse_pivots_;
  DenseInverse<Scalar> tail_;
  bool grounded_;
};

}  // namespace kith::inverse
