// What a formula adds to the sums of walks: which sums, the weights of inner nodes, and a Scale for each point. A score
// is (sum + offset) · factor(end(x), end(y)), where `offset`, `factor` and `end` are the Scale's members.
#pragma once

#include <kith/detail/degree_classes.hpp>
#include <kith/detail/sparse/row_list.hpp>
#include <kith/detail/walk/schedule.hpp>

#include <optional>

namespace kith::walk {

// The sums of some sources at some targets.
struct TileSums {
  std::span<const Node> sources, targets;
  const Node* walked;  // for each target, its place in `sums`
  const double* sums;
};

struct Family {
  virtual ~Family() = default;

  virtual bool ends_alike(Node x, Node y) const = 0;
  virtual void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const = 0;
  virtual void finish_pairs(unsigned point, std::span<const Pair> pairs, const double* sums, double* scores) const = 0;
  virtual void finish_row(unsigned point, Node source, Terms row, double* scores, Simd simd) const = 0;
  // `scores` has space for one target more.
  virtual void finish_tile(unsigned point, const TileSums& tile, double* scores, Simd simd) const = 0;

  std::vector<Lengths> lengths;          // for each point
  Buffer<double> through;                // empty for all ones
  std::optional<DegreeClasses> classes;  // if any offset is not 0; then end(node) is the node's class
  std::vector<Buffer<double>> tables;    // what the scales point to
};

template <class Scale>
struct Scaled final : Family {
  bool ends_alike(Node x, Node y) const override {
    return std::ranges::all_of(scales, [=](const Scale& scale) { return scale.end(x) == scale.end(y); });
  }

  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const override {
    for (unsigned other = 0; other < scores.size(); ++other)
      scores[other] = scales[point].offset * scales[point].factor(node_class, other);
  }

  void finish_pairs(unsigned point, std::span<const Pair> pairs, const double* sums, double* scores) const override {
    const Scale scale = scales[point];
    for (std::size_t i = 0; i < pairs.size(); ++i)
      scores[i] = (sums[i] + scale.offset) * scale.factor(scale.end(pairs[i].source), scale.end(pairs[i].target));
  }

  void finish_row(unsigned point, Node source, Terms row, double* scores, Simd simd) const override {
    with_vectors(simd, [&](auto /*width*/) { scale_row(scales[point], source, row, scores); });
  }

  void finish_tile(unsigned point, const TileSums& tile, double* scores, Simd simd) const override {
    with_vectors(simd, [&]<class Width>(Width) { scale_tile<Width>(scales[point], tile, scores); });
  }

  std::vector<Scale> scales;  // for each point

 private:
  static void scale_row(const Scale scale, Node source, Terms row, double* __restrict scores) {
    const auto own = scale.end(source);
    for (std::size_t i = 0; i < row.nodes.size(); ++i)
      scores[i] = (row.values[i] + scale.offset) * scale.factor(own, scale.end(row.nodes[i]));
  }

  template <class Width>
  static void scale_tile(const Scale scale, const TileSums tile, double* scores) {
    const auto [sources, targets, walked, all_sums] = tile;
    using Vector = typename Width::Vector;
    using End = decltype(scale.end(0));
    std::array<End, lanes> ends{};
    for (std::size_t lane = 0; lane < sources.size(); ++lane) ends[lane] = scale.end(sources[lane]);
    alignas(64) std::array<double, lanes> factors{};
    End known{};
    for (std::size_t i = 0; i < targets.size(); ++i, scores += sources.size()) {
      const double* const sums = all_sums + walked[i] * lanes;
      // Neighbouring targets mostly have one degree, and so the same factors.
      if (const End end = scale.end(targets[i]); i == 0 || end != known) {
        for (std::size_t lane = 0; lane < lanes; ++lane) factors[lane] = scale.factor(end, ends[lane]);
        known = end;
      }
      // With fewer than 16 sources, the next target overwrites the unused lanes.
#pragma GCC unroll 8
      for (std::size_t part = 0; part < lanes / Width::doubles; ++part) {
        reinterpret_cast<Vector*>(scores)[part] = (reinterpret_cast<const Vector*>(sums)[part] + scale.offset) *
                                                  reinterpret_cast<const Vector*>(factors.data())[part];
      }
    }
  }
};

}  // namespace kith::walk
