#pragma once

#include <kith/runtime/graph.hpp>
#include <kith/runtime/names.hpp>
#include <kith/runtime/plugin.hpp>
#include <kith/runtime/pool.hpp>

#include <memory>

namespace kith {

class HostServices;
struct Allowance;

// A figure that an index gives about what it has learnt; see kith_diagnostics.
struct Diagnostic {
  std::string name;
  double value;
};

// An index made ready for one graph and every point of a sweep. The plugin, the nodes and the graph's arrays must
// outlive it. Any number of threads may use it at once, each with a Scratch of its own.
class PreparedIndex {
 public:
  PreparedIndex(const Plugin& plugin, const Nodes& nodes, Graph graph, std::span<const Values> points,
                const Resources& resources, std::uint64_t seed, const HostServices* caller = nullptr);
  PreparedIndex(const PreparedIndex&) = delete;
  PreparedIndex& operator=(const PreparedIndex&) = delete;
  ~PreparedIndex();

  const Plugin& plugin() const { return plugin_; }
  const Nodes& nodes() const { return nodes_; }
  Graph graph() const { return Graph(graph_); }
  const Resources& resources() const;
  // The threads that fit in the budget beside this much more, in all and for each thread. Throws if none does.
  Allowance allow(double bytes, double thread_bytes, const std::string& what) const;
  unsigned points() const { return points_; }

  // Scores non-edges on all threads: result[point * pairs.size() + i], each finite.
  Buffer<double> score(std::span<const Pair> pairs) const;
  // The same on the calling thread alone, at a cost that does not grow with the graph.
  void score_here(std::span<const Pair> pairs, double* scores) const;

  std::vector<Diagnostic> diagnostics(unsigned point) const;
  // The specs of the indices whose best pairs this one reranks; none if it scores every pair. See kith_reranking.
  std::vector<std::string> proposers() const;
  // The other indices that it has called, directly or not.
  std::vector<const Plugin*> reached() const;

  // The rest is the plugin's own interface, with errors thrown. See kith/abi.h.
  using Scratch = std::unique_ptr<void, void (*)(void*)>;
  Scratch scratch() const;
  void score_pairs(const Scratch& scratch, std::span<const Pair> pairs, double* scores) const;
  bool has_rows() const { return plugin_.index().score_rows != nullptr; }
  void score_rows(const Scratch& scratch, std::span<const Node> sources, bool earlier_only, const kith_row_sink& sink,
                  double floor = -std::numeric_limits<double>::infinity()) const;
  // The far score of `node_class` against each class.
  void score_classes(unsigned point, unsigned node_class, std::span<double> scores) const;

  unsigned distance() const { return reach_.distance; }
  bool has_classes() const { return reach_.node_class != nullptr; }
  unsigned class_count() const { return has_classes() ? reach_.class_count : 1; }
  unsigned class_of(Node x) const { return has_classes() ? reach_.node_class[x] : 0; }
  unsigned group_of(unsigned point) const { return reach_.point_group == nullptr ? 0 : reach_.point_group[point]; }
  // For each group, its points.
  const std::vector<std::vector<unsigned>>& groups() const { return groups_; }
  Node node_at(Node position) const { return reach_.order == nullptr ? position : reach_.order[position]; }
  Node position_of(Node x) const { return reach_.order == nullptr ? x : positions_[x]; }
  // Of the twins, which end the order; see kith_twins.
  std::span<const Node> stand_ins() const;

  // The errors for a plugin that breaks the ABI's rules.
  Error misbehaviour(const std::string& what) const;
  Error not_finite(double score, Pair pair) const;

 private:
  struct Listed;

  template <class Extension>
  const Extension* extension(const char* id) const;
  void check_reach();
  void require_finite(std::span<const Pair> pairs, const double* scores) const;
  void score_as_listed(const Allowance& allowed, std::span<const Pair> pairs, std::span<const std::size_t> task_starts,
                       double* scores) const;
  void score_by_source(std::span<Listed> listed, double* scores,
                       const std::function<void(std::span<const Pair>, double*)>& score_sorted) const;

  const Plugin& plugin_;
  const Nodes& nodes_;
  kith_graph graph_;
  unsigned points_;
  std::vector<double> values_;
  std::unique_ptr<HostServices> host_;
  std::unique_ptr<void, void (*)(void*)> prepared_;
  kith_reach reach_{};
  std::vector<std::vector<unsigned>> groups_;
  Buffer<Node> positions_;
  Pool<Scratch> spare_scratches_;
};

}  // namespace kith
