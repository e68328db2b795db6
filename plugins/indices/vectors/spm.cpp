// The paper rebuilds the matrix as Σ (λ + Δλ)·x·xᵀ. The terms in λ add up to the edges that were kept, which are 0 at
// every non-edge. So only those in Δλ are summed, and a lower rank loses nothing but the smaller eigenvalues' share.
#include <kith/plugin.hpp>

#include "../../spectra/low_rank.hpp"

struct StructuralPerturbation {
  static constexpr kith::About about{
      .name = "spm",
      .summary = "structural perturbation: how the eigenvalues move when some edges are put back",
      .formula = "the mean of Σ (xᵀ·ΔA·x)·x·xᵀ over the greatest eigenvectors x of A − ΔA, for random edges ΔA",
      .source = "Lü, Pan, Zhou, Zhang and Stanley 2015",
      .cost = "subspace iteration for each repeat, and all pairs times the rank and the repeats",
      .stochastic = true};
  static constexpr std::array parameters{
      kith::integer("rank", 64, "how many eigenvectors count; the paper takes all").between(1, spectra::most_rank),
      kith::real("share", 0.1, "each edge's chance to be in ΔA").above(0).below(1),
      kith::integer("repeats", 10, "how many draws of ΔA are averaged").between(1, 100)};

  explicit StructuralPerturbation(kith::Point point)
      : rank(point.whole("rank")), repeats(point.whole("repeats")), share(point["share"]) {}

  kith::NodeVectors vectors(kith::Host host, kith::Graph graph) const {
    const kith::Edges edges = kith::edges_of(graph);
    std::vector<spectra::Eigenpairs> draws(repeats);
    for (unsigned draw = 0; draw < repeats; ++draw) {
      kith::Random random(host.seed() + draw);
      std::array<kith::Edges, 2> kept_and_taken;
      for (const kith::Pair edge : edges) kept_and_taken.at(random.uniform() < share ? 1 : 0).push_back(edge);
      const auto& [kept, taken] = kept_and_taken;
      draws[draw] = spectra::greatest_eigenpairs(host, matrix_of(graph.nodes(), kept), rank);
      spectra::perturb(host, draws[draw], matrix_of(graph.nodes(), taken));
      for (double& change : draws[draw].values) change /= repeats;
    }
    return spectra::as_vectors(draws, graph.nodes());
  }

  static kith::SparseRows matrix_of(kith::Node nodes, const kith::Edges& edges) {
    return kith::SparseRows::of_entries(nodes, nodes, true, [&](const auto& visit) {
      for (const auto [x, y] : edges) {
        visit(x, y, 1);
        visit(y, x, 1);
      }
    });
  }

  unsigned rank, repeats;
  double share;
};

KITH_EXPORT(kith::VectorProduct<StructuralPerturbation>)
