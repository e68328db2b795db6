#include <kith/kernels/vector_product.hpp>
#include <kith/plugin.hpp>

struct GivenVectors {
  static constexpr kith::About about{.name = "vectors",
                                     .summary = "an embedding made elsewhere, given as the nodes' attributes",
                                     .formula = "v(x)·v(y), or their cosine",
                                     .cost = "all pairs, times the vectors' length",
                                     .directed = true};
  static constexpr std::array parameters{kith::choice("similarity", "dot|cosine", "how two vectors are compared")};

  explicit GivenVectors(kith::Point point) : by_cosine(point.choice("similarity") == "cosine") {}

  kith::NodeVectors vectors(kith::Host /*host*/, kith::Graph graph) const {
    kith::SparseRows rows = kith::attributes_of(graph);
    if (by_cosine) kith::normalise(rows);
    if (std::ranges::any_of(rows.values, [](double value) { return std::abs(value) > 1e150; }))
      throw kith::undefined("a vector has a value over 1e150, whose products would overflow; rescale the vectors");
    for (kith::Node x = 0; graph.directed() && x < graph.first_side(); ++x) rows.add_row(rows, x);
    return {std::move(rows)};
  }

  bool by_cosine;
};

KITH_EXPORT(kith::VectorProduct<GivenVectors>)
