#include "solves.hpp"

struct PseudoinverseCosine : Laplacian {
  static constexpr kith::About about{
      .name = "cosplus",
      .summary = "the cosine between two nodes in the Laplacian's pseudoinverse, moved onto [0, 1]",
      .formula = "(1 + L⁺_xy / sqrt(L⁺_xx·L⁺_yy)) / 2; 0 between components",
      .source = "Fouss et al. 2007",
      .cost = solve_cost,
      .weights = kith::Weights::positive};
  struct End {
    double shift, length;
  };

  void centre(const kith::inverse::Centring& centring) {
    for (std::size_t x = 0; x < centring.own.size(); ++x)
      ends.push_back({centring.shift[x], std::sqrt(std::abs(centring.own[x] - 2 * centring.shift[x]))});
  }
  End end(kith::Graph /*graph*/, kith::Node x) const { return ends[x]; }
  static double score(double entry, End x, End y) {
    return (1 + (entry - (x.shift + y.shift)) / (x.length * y.length)) / 2;
  }

  std::vector<End> ends;
};

KITH_EXPORT(kith::MatrixInverse<PseudoinverseCosine>)
