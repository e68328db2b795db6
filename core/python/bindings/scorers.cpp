#include "scorers.hpp"

#include <kith/detail/dot_products.hpp>
#include <kith/runtime/pool.hpp>
#include <kith/sdk/random.hpp>

#include <numeric>

namespace kith::python {
namespace {

class SparseScorer : public Scorer {
 public:
  explicit SparseScorer(const nb::tuple& form)
      : offsets_(nb::cast<Array<std::uint64_t>>(form[1])),
        columns_(nb::cast<Array<Node>>(form[2])),
        values_(nb::cast<Array<double>>(form[3])) {}

  void score_pairs(std::span<const Pair> pairs, double* scores) const override {
    for (auto [x, y] : pairs) {
      if (row(x).size() > row(y).size()) std::swap(x, y);
      const auto found = std::ranges::find(row(x), y);
      *scores++ = found == row(x).end() ? 0 : values_.data()[&*found - columns_.data()];
    }
  }

  void score_rows(const Rows& rows) const override {
    Buffer<Node> targets;
    Buffer<double> scores;
    for (unsigned lane = 0; lane < rows.sources().size(); ++lane) {
      const Node x = rows.sources()[lane];
      const std::span<const Node> all = row(x);
      const double* const values = values_.data() + offsets_.data()[x];
      if (!rows.earlier_only()) {
        rows.open_row(0, lane, all);
        rows.put(0, values);
        continue;
      }
      grow(targets, all.size() + 1);
      scores.resize(targets.size());
      std::size_t count = 0;
      for (std::size_t i = 0; i < all.size(); count += all[i++] < x ? 1 : 0)
        targets[count] = all[i], scores[count] = values[i];
      rows.open_row(0, lane, {targets.data(), count});
      rows.put(0, scores.data());
    }
  }

 private:
  std::span<const Node> row(Node x) const {
    return {columns_.data() + offsets_.data()[x], columns_.data() + offsets_.data()[x + 1]};
  }

  Array<std::uint64_t> offsets_;
  Array<Node> columns_;
  Array<double> values_;
};

class VectorScorer : public Scorer {
 public:
  VectorScorer(const Matrix& vectors, Host host, Graph graph)
      : products_(host, {rows_of(vectors)}, graph.first_side()) {}

  void score_pairs(std::span<const Pair> pairs, double* scores) const override {
    for (const Pair pair : pairs) *scores++ = products_.score(pair);
  }
  void score_rows(const Rows& rows) const override {
    scratches_.borrow([] { return Scratch(); }, [&](Scratch& scratch) { products_.score_rows(scratch, rows, 0); });
  }

 private:
  using Scratch = detail::DotProducts::Scratch;

  static SparseRows rows_of(const Matrix& vectors) {
    SparseRows rows{static_cast<Node>(vectors.shape(1))};
    for (std::size_t x = 0; x < vectors.shape(0); ++x) {
      for (Node column = 0; column < rows.width; ++column) rows.add(column, vectors(x, column));
      rows.end_row();
    }
    return rows;
  }

  detail::DotProducts products_;
  Pool<Scratch> scratches_;
};

class FunctionScorer : public Scorer {
 public:
  FunctionScorer(const nb::tuple& form, Graph graph)
      : of_pairs_(form[1]),
        of_rows_(form[2]),
        first_side_(graph.first_side()),
        nodes_(graph.nodes()),
        order_(graph.nodes()) {
    std::ranges::iota(nodes_, 0U);
    // The first side comes last, so that its rows are those that hold every pair.
    std::ranges::rotate_copy(nodes_, nodes_.begin() + first_side_, order_.begin());
  }

  Reach reach() const override { return {.order = order_}; }

  void score_pairs(std::span<const Pair> pairs, double* scores) const override {
    in_python([&] {
      const auto found = nb::cast<Array<double>>(of_pairs_(copy_to_numpy(pairs)));
      if (found.size() != pairs.size()) throw failure("the index does not give one score for each pair");
      std::ranges::copy(span_of(found), scores);
    });
  }

  void score_rows(const Rows& rows) const override {
    const std::span<const Node> sources = rows.sources();
    for (std::size_t first = 0, end = 0; first < sources.size(); first = end) {
      const bool is_first_side = sources[first] < first_side_;
      while (end < sources.size() && (sources[end] < first_side_) == is_first_side) ++end;
      const std::span<const Node> all = nodes_;
      const std::span<const Node> targets = is_first_side ? all.subspan(first_side_)
                                            : first_side_ != 0
                                                ? all.first(rows.earlier_only() ? 0 : first_side_)
                                                : all.first(rows.earlier_only() ? sources.back() : all.size());
      if (!targets.empty()) deliver(rows, first, end, targets);
    }
  }

 private:
  void deliver(const Rows& rows, std::size_t first, std::size_t end, std::span<const Node> targets) const {
    Buffer<double> scores;
    in_python([&] {
      const auto found = nb::cast<Matrix>(
          of_rows_(copy_to_numpy(rows.sources().subspan(first, end - first)), targets.front(), targets.back() + 1));
      if (found.size() != (end - first) * targets.size())
        throw failure("the index does not give one score for each pair");
      scores.assign(found.data(), found.data() + found.size());
    });
    for (std::size_t lane = first; lane < end; ++lane) {
      const bool is_cut = rows.earlier_only() && first_side_ == 0;
      rows.open_row(0, static_cast<unsigned>(lane), is_cut ? targets.first(rows.sources()[lane]) : targets);
      rows.put(0, &scores[(lane - first) * targets.size()]);
    }
  }

  nb::object of_pairs_, of_rows_;
  Node first_side_;
  std::vector<Node> nodes_, order_;
};

}  // namespace

std::unique_ptr<Scorer> scorer_for(const nb::tuple& form, Host host, Graph graph) {
  const auto kind = nb::cast<std::string>(form[0]);
  if (kind == "sparse") return std::make_unique<SparseScorer>(form);
  if (kind == "vectors") return std::make_unique<VectorScorer>(nb::cast<Matrix>(form[1]), host, graph);
  return std::make_unique<FunctionScorer>(form, graph);
}

// For random u and v, uᵀ·S·v equals vᵀ·S·u only if S is symmetric (Freivalds). That takes one pass, and no transpose.
bool is_symmetric(const Array<std::uint64_t>& offsets, const Array<Node>& columns, const Array<double>& values) {
  const std::size_t nodes = offsets.size() - 1;
  Random random(1);
  Buffer<std::array<float, 2>> probes(nodes);
  for (auto& [u, v] : probes)
    u = static_cast<float>(random.uniform() - 0.5), v = static_cast<float>(random.uniform() - 0.5);
  std::vector<double> differences(nodes);
  parallel_pieces({}, nodes, 1024, [&](std::uint64_t begin, std::uint64_t end, unsigned /*worker*/) {
    for (std::uint64_t x = begin; x < end; ++x) {
      std::array<double, 2> sums{};
      for (std::uint64_t i = offsets.data()[x]; i < offsets.data()[x + 1]; ++i) {
        const auto [u, v] = probes.at(columns.data()[i]);
        sums = {sums[0] + values.data()[i] * u, sums[1] + values.data()[i] * v};
      }
      differences[x] = probes[x][0] * sums[1] - probes[x][1] * sums[0];
    }
  });
  const double size = std::sqrt(std::inner_product(differences.begin(), differences.end(), differences.begin(), 0.0));
  return std::abs(std::accumulate(differences.begin(), differences.end(), 0.0)) <= 1e-11 * size;
}

}  // namespace kith::python
