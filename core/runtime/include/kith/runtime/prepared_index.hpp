#pragma once

#include <kith/runtime/declared_reach.hpp>
#include <kith/runtime/edge_list.hpp>
#include <kith/runtime/names.hpp>
#include <kith/runtime/pool.hpp>
#include <kith/runtime/resources.hpp>

#include <limits>
#include <memory>

namespace kith {

class HostServices;
class MemoryBudget;
class WithoutDirection;

// Stands for the score of a pair that has none, and so ranks last.
inline constexpr double no_score = std::numeric_limits<double>::lowest();

// Empty, or the note that this index does not see the direction of these nodes' network.
std::string note_on_direction(const Plugin& index, const Nodes& nodes);

// A figure that an index gives about what it has learnt; see kith_diagnostics.
struct Diagnostic {
  std::string name;
  double value;
};

// An index made ready for one graph and every point of a sweep: the plugin's own interface (see kith/abi.h), with
// errors thrown. The plugin, the nodes and the graph's arrays must outlive it. Any number of threads may use it at
// once, each with a Scratch of its own.
class PreparedIndex {
 public:
  // The threads, memory and vector width of `resources` bound every later use. The points must be able to share a
  // sweep; see Plugin::sweeps_among.
  PreparedIndex(const Plugin& plugin, const Nodes& nodes, Graph graph, std::span<const Values> points,
                const Resources& resources, std::uint64_t seed, const HostServices* caller = nullptr);
  PreparedIndex(const PreparedIndex&) = delete;
  PreparedIndex& operator=(const PreparedIndex&) = delete;
  ~PreparedIndex();

  const Plugin& plugin() const { return plugin_; }
  const Nodes& nodes() const { return nodes_; }
  Graph graph() const { return Graph(graph_); }
  unsigned points() const { return points_; }
  const DeclaredReach& reach() const { return reach_; }
  const MemoryBudget& budget() const;
  unsigned vector_bits() const;
  // Throws if the call that this thread works for has been cancelled.
  void poll() const;

  using Scratch = std::unique_ptr<void, void (*)(void*)>;
  Scratch scratch() const;
  // For calls that are too short to make their own.
  const Pool<Scratch>& spare_scratches() const { return spare_scratches_; }

  void score_pairs(const Scratch& scratch, std::span<const Pair> pairs, double* scores) const;
  bool has_rows() const { return functions_.score_rows != nullptr && reach_.has_near_pairs(); }
  void score_rows(const Scratch& scratch, std::span<const Node> sources, bool earlier_only, const kith_row_sink& sink,
                  double floor = -std::numeric_limits<double>::infinity()) const;
  // The far score of `node_class` against each class.
  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const;
  // The non-edges that get no_score. Whatever the rows say of them is to be ignored.
  const EdgeList& unscored() const;
  // The error for a score that is NaN or infinite.
  Error not_finite(double score, Pair pair) const;

  std::vector<Diagnostic> diagnostics(unsigned point) const;
  // Empty, unless the index learns; see kith_explaining.
  std::string summary(unsigned point) const;
  std::vector<Diagnostic> raising(unsigned point, Pair pair, std::uint32_t most) const;
  // The specs of the indices whose best pairs this one reranks; none if it scores every pair. See kith_reranking.
  std::vector<std::string> proposers() const;
  // Of the twins, which end the order; see kith_twins.
  std::span<const Node> stand_ins() const;
  // The other indices that it has called, directly or not.
  std::vector<const Plugin*> reached() const;

 private:
  kith_graph graph_to_give(Graph graph, std::span<const Values> points) const;
  kith_reach prepare(std::span<const Values> points, std::uint64_t seed, const HostServices* caller);
  // The one that the plugin itself has prepared.
  const PreparedIndex& inner() const;
  template <class Extension>
  const Extension* extension(const char* id) const;

  const Plugin& plugin_;
  const Nodes& nodes_;
  const kith_index& functions_;
  kith_attributes attributes_;
  kith_graph graph_;
  unsigned points_;
  std::vector<double> values_;
  std::unique_ptr<HostServices> host_;
  std::unique_ptr<void, void (*)(void*)> prepared_;
  const WithoutDirection* without_direction_ = nullptr;  // what `prepared_` is, if the plugin sees no direction
  DeclaredReach reach_;
  Pool<Scratch> spare_scratches_;
};

}  // namespace kith
