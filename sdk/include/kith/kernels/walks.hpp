// Indices built on walks. W(l) = A·(T·A)^(l−1), with T diagonal, is the weight of the walks of l steps. One walk
// serves a whole sweep. Every formula here has a member `Lengths lengths`, which says which W(l) to sum.
#pragma once

#include <kith/detail/degree_classes.hpp>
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

template <class Formula>
class Formulas {
 public:
  using Definition = Formula;

  Formulas(Graph graph, Sweep sweep) : formulas_(formulas_of<Formula>(graph, sweep)) {}
  Lengths lengths(unsigned point) const { return formulas_[point].lengths; }
  std::span<const double> through() const { return through_; }

 protected:
  template <class Weight>
  void weigh_inner_nodes(Host host, Graph graph, Weight&& weight) {
    through_.resize(graph.nodes());
    host.for_nodes(graph.nodes(), [&](Node z) { through_[z] = graph.strength(z) == 0 ? 0 : weight(z); });
  }

  // Points that differ only in their lengths share a table. Returns the first formula to use each table.
  template <class KeyOf>
  std::vector<const Formula*> share_tables(KeyOf&& key_of) {
    std::vector<const Formula*> owners;
    for (const Formula& formula : formulas_) {
      std::size_t table = 0;
      while (table < owners.size() && !(key_of(*owners[table]) == key_of(formula))) ++table;
      if (table == owners.size()) owners.push_back(&formula);
      table_of_point_.push_back(table);
    }
    tables_.resize(owners.size());
    return owners;
  }
  const double* table(unsigned point) const { return tables_[table_of_point_[point]].data(); }

  std::vector<Formula> formulas_;
  std::vector<Buffer<double>> tables_;

 private:
  Buffer<double> through_;
  std::vector<std::size_t> table_of_point_;
};

template <class Formula>
class Counted : public Formulas<Formula> {
  static_assert(WalkSumFormula<Formula>, "the formula needs `lengths`; its `through` is `static double(Graph, Node)`");

 public:
  struct Scale {
    static constexpr double offset = 0;
    static int end(Node /*x*/) { return 0; }
    static double factor(int /*x*/, int /*y*/) { return 1; }
  };

  Counted([[maybe_unused]] Host host, Graph graph, Sweep sweep) : Formulas<Formula>(graph, sweep) {
    if constexpr (requires { Formula::through(graph, 0); }) {
      this->weigh_inner_nodes(host, graph, [graph](Node z) { return Formula::through(graph, z); });
    }
  }
  Scale scale(unsigned /*point*/) const { return {}; }
};

template <class Formula>
class DegreeScaled : public Formulas<Formula> {
  static_assert(DegreeScaledFormula<Formula>, "the formula needs `lengths`, `offset` and a comparable `factor`");

 public:
  struct Scale {
    double offset;
    const double* factors;
    const std::uint32_t* class_of;
    std::size_t classes;

    std::uint32_t end(Node x) const { return class_of[x]; }
    double factor(std::uint32_t a, std::uint32_t b) const { return factors[a * classes + b]; }
  };

  DegreeScaled(Host host, Graph graph, Sweep sweep) : Formulas<Formula>(graph, sweep), classes_(host, graph) {
    const auto owners = this->share_tables([](const Formula& formula) { return formula.factor; });
    const std::size_t count = classes_.count();
    host.require_memory(8 * static_cast<double>(count * count * owners.size()), "the degree factors");
    for (Buffer<double>& factors : this->tables_) factors.resize(count * count);
    host.parallel_for(owners.size(), [&](std::uint64_t table, unsigned /*thread*/) {
      Buffer<double>& factors = this->tables_[table];
      for (std::size_t a = 0; a < count; ++a) {
        for (std::size_t b = 0; b <= a; ++b) {
          factors[a * count + b] = factors[b * count + a] =
              owners[table]->factor(classes_.degrees[a], classes_.degrees[b]);
        }
      }
    });
  }

  const DegreeClasses& classes() const { return classes_; }
  Scale scale(unsigned point) const {
    return {this->formulas_[point].offset, this->table(point), classes_.of_node.data(), classes_.count()};
  }

 private:
  DegreeClasses classes_;
};

// With T = D⁻¹, W(l) is k_x·π_xy(l), which equals k_y·π_yx(l). So one walk from one end gives both directions.
template <class Formula>
class Superposed : public Formulas<Formula> {
  static_assert(SuperposedFormula<Formula>, "the formula needs `lengths` and a comparable `influence`");

 public:
  struct Scale {
    static constexpr double offset = 0;
    const double* shares;

    double end(Node x) const { return shares[x]; }
    static double factor(double x, double y) { return x + y; }
  };

  Superposed(Host host, Graph graph, Sweep sweep) : Formulas<Formula>(graph, sweep) {
    this->weigh_inner_nodes(host, graph, [graph](Node z) { return 1 / graph.strength(z); });
    const auto owners = this->share_tables([](const Formula& formula) { return formula.influence; });
    host.require_memory(8.0 * graph.nodes() * static_cast<double>(owners.size()), "the nodes' influences");
    double ends = graph.weighted() ? 0 : static_cast<double>(2 * graph.edges());
    for (Node x = 0; graph.weighted() && x < graph.nodes(); ++x) ends += graph.strength(x);
    const auto fill = [&](std::uint64_t table, unsigned /*thread*/) {
      Buffer<double>& shares = this->tables_[table] = owners[table]->influence(host, graph);
      host.for_nodes(graph.nodes(),
                     [&](Node x) { shares[x] = graph.strength(x) == 0 ? 0 : shares[x] / graph.strength(x) / ends; });
    };
    // A large graph shares out its nodes, and a small one its tables.
    if (graph.nodes() <= Host::nodes_in_piece) host.parallel_for(owners.size(), fill);
    for (std::size_t table = 0; graph.nodes() > Host::nodes_in_piece && table < owners.size(); ++table) fill(table, 0);
  }

  Scale scale(unsigned point) const { return {this->table(point)}; }
};

}  // namespace walk

// The sum of the walks itself. Optional: `static double through(Graph, Node)` gives T.
template <class Formula>
using WalkSum = walk::WalkIndex<walk::Counted<Formula>>;

// The same, but on a directed network the walks follow the arcs. Its `about` must say `directed`.
template <class Formula>
using WalkSumAlongArcs = detail::AlongArcs<WalkSum<Formula>>;

// (the number of walks + offset) · factor(kx, ky). `offset` is a member, and `factor` a comparable function object.
template <class Formula>
using DegreeScaledWalks = walk::WalkIndex<walk::DegreeScaled<Formula>>;

// The sum of [q_x·π_xy(l) + q_y·π_yx(l)] / 2|E|, where π is a random walk's transition probability. `influence` is a
// comparable function object that gives q, as a Buffer<double>, for a Host and a Graph.
template <class Formula>
using SuperposedWalks = walk::WalkIndex<walk::Superposed<Formula>>;

}  // namespace kith
