// Indices built on walks. W(l) = A·(T·A)^(l−1), with T diagonal, is the weight of the walks of l steps. One walk
// serves a whole sweep. Every formula here has a member `Lengths lengths`, which says which W(l) to sum.
#pragma once

#include <kith/detail/directed/along_arcs.hpp>
#include <kith/detail/walk/walk_index.hpp>

namespace kith {

template <class Formula>
concept WalkSumFormula = requires(const Formula formula, Lengths lengths, double x) {
  lengths = formula.lengths;
  requires KITH_OPTIONAL(Formula::through, x = Formula::through(Graph(), Node()));
};
template <class Formula>
concept DegreeScaledFormula = requires(const Formula formula, Lengths lengths, double x) {
  lengths = formula.lengths;
  x = formula.offset;
  x = formula.factor(x, x);
  formula.factor == formula.factor;
};
template <class Formula>
concept SuperposedFormula = requires(const Formula formula, Lengths lengths, Host host, Buffer<double> shares) {
  lengths = formula.lengths;
  shares = formula.influence(host, Graph());
  formula.influence == formula.influence;
};

namespace walk {

template <class Scale, class Formula>
std::unique_ptr<Scaled<Scale>> family_of(const std::vector<Formula>& formulas) {
  auto family = std::make_unique<Scaled<Scale>>();
  for (const Formula& formula : formulas) family->lengths.push_back(formula.lengths);
  return family;
}

template <class Weight>
void weigh_inner_nodes(Family& family, Host host, Graph graph, Weight&& weight) {
  family.through.resize(graph.nodes());
  host.for_nodes(graph.nodes(), [&](Node z) { family.through[z] = graph.strength(z) == 0 ? 0 : weight(z); });
}

// Points that differ only in their lengths share a table.
template <class Key>
struct SharedTables {
  void add_point(const Key& key) {
    of_point.push_back(static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin()));
    if (of_point.back() == keys.size()) keys.push_back(key);
  }

  std::vector<Key> keys;  // for each table
  std::vector<std::size_t> of_point;
};

struct Unscaled {
  static constexpr double offset = 0;
  static int end(Node /*x*/) { return 0; }
  static double factor(int /*x*/, int /*y*/) { return 1; }
};

template <class Formula>
std::unique_ptr<const Family> counted([[maybe_unused]] Host host, Graph graph, Sweep sweep) {
  static_assert(WalkSumFormula<Formula>, "the formula needs `lengths`; its `through` is `static double(Graph, Node)`");
  auto family = family_of<Unscaled>(formulas_of<Formula>(graph, sweep));
  family->scales.resize(sweep.size());
  if constexpr (requires { Formula::through(graph, 0); })
    weigh_inner_nodes(*family, host, graph, [graph](Node z) { return Formula::through(graph, z); });
  return family;
}

struct ByDegrees {
  double offset;
  const double* factors;
  const std::uint32_t* class_of;
  std::size_t classes;

  std::uint32_t end(Node x) const { return class_of[x]; }
  double factor(std::uint32_t a, std::uint32_t b) const { return factors[a * classes + b]; }
};

template <class Formula>
std::unique_ptr<const Family> degree_scaled(Host host, Graph graph, Sweep sweep) {
  static_assert(DegreeScaledFormula<Formula>, "the formula needs `lengths`, `offset` and a comparable `factor`");
  const std::vector<Formula> formulas = formulas_of<Formula>(graph, sweep);
  auto family = family_of<ByDegrees>(formulas);
  const DegreeClasses& classes = family->classes.emplace(host, graph);
  SharedTables<std::decay_t<decltype(formulas[0].factor)>> shared;
  for (const Formula& formula : formulas) shared.add_point(formula.factor);
  const std::size_t count = classes.count();
  host.require_memory(8 * static_cast<double>(count * count * shared.keys.size()), "the degree factors");
  for (std::size_t table = 0; table < shared.keys.size(); ++table) family->tables.emplace_back(count * count);
  host.parallel_for(shared.keys.size(), [&](std::uint64_t table, unsigned /*thread*/) {
    Buffer<double>& factors = family->tables[table];
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b <= a; ++b)
        factors[a * count + b] = factors[b * count + a] = shared.keys[table](classes.degrees[a], classes.degrees[b]);
    }
  });
  for (std::size_t point = 0; point < formulas.size(); ++point) {
    family->scales.push_back({static_cast<double>(formulas[point].offset),
                              family->tables[shared.of_point[point]].data(), classes.of_node.data(), count});
  }
  return family;
}

struct ByShares {
  static constexpr double offset = 0;
  const double* shares;

  double end(Node x) const { return shares[x]; }
  static double factor(double x, double y) { return x + y; }
};

// With T = D⁻¹, W(l) is k_x·π_xy(l), which equals k_y·π_yx(l). So one walk from one end gives both directions.
inline void superpose(Scaled<ByShares>& family, Host host, Graph graph, std::span<const std::size_t> table_of_point,
                      const std::function<Buffer<double>(std::size_t)>& influence_for_table) {
  weigh_inner_nodes(family, host, graph, [graph](Node z) { return 1 / graph.strength(z); });
  const std::size_t tables = family.tables.size();
  host.require_memory(8.0 * graph.nodes() * static_cast<double>(tables), "the nodes' influences");
  double ends = graph.weighted() ? 0 : static_cast<double>(2 * graph.edges());
  for (Node x = 0; graph.weighted() && x < graph.nodes(); ++x) ends += graph.strength(x);
  const auto fill = [&](std::uint64_t table, unsigned /*thread*/) {
    Buffer<double>& shares = family.tables[table] = influence_for_table(table);
    host.for_nodes(graph.nodes(),
                   [&](Node x) { shares[x] = graph.strength(x) == 0 ? 0 : shares[x] / graph.strength(x) / ends; });
  };
  // A large graph shares out its nodes, and a small one its tables.
  if (graph.nodes() <= Host::nodes_in_piece) host.parallel_for(tables, fill);
  for (std::size_t table = 0; graph.nodes() > Host::nodes_in_piece && table < tables; ++table) fill(table, 0);
  for (const std::size_t table : table_of_point) family.scales.push_back({family.tables[table].data()});
}

template <class Formula>
std::unique_ptr<const Family> superposed(Host host, Graph graph, Sweep sweep) {
  static_assert(SuperposedFormula<Formula>, "the formula needs `lengths` and a comparable `influence`");
  const std::vector<Formula> formulas = formulas_of<Formula>(graph, sweep);
  auto family = family_of<ByShares>(formulas);
  SharedTables<std::decay_t<decltype(formulas[0].influence)>> shared;
  for (const Formula& formula : formulas) shared.add_point(formula.influence);
  family->tables.resize(shared.keys.size());
  superpose(*family, host, graph, shared.of_point, [&](std::size_t table) { return shared.keys[table](host, graph); });
  return family;
}

}  // namespace walk

// The sum of the walks itself. Optional: `static double through(Graph, Node)` gives T.
template <class Formula>
using WalkSum = detail::WithFormula<walk::WalkIndex, Formula, walk::counted<Formula>>;

// The same, but on a directed network the walks follow the arcs. Its `about` must say `directed`.
template <class Formula>
using WalkSumAlongArcs = detail::WithFormula<detail::AlongArcs<walk::WalkIndex>, Formula, walk::counted<Formula>>;

// (the number of walks + offset) · factor(kx, ky). `offset` is a member, and `factor` a comparable function object.
template <class Formula>
using DegreeScaledWalks = detail::WithFormula<walk::WalkIndex, Formula, walk::degree_scaled<Formula>>;

// The sum of [q_x·π_xy(l) + q_y·π_yx(l)] / 2|E|, where π is a random walk's transition probability. `influence` is a
// comparable function object that gives q, as a Buffer<double>, for a Host and a Graph.
template <class Formula>
using SuperposedWalks = detail::WithFormula<walk::WalkIndex, Formula, walk::superposed<Formula>>;

}  // namespace kith
