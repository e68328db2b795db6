#include "scope.hpp"

#include <kith/detail/inverse/pattern.hpp>

namespace stack {
namespace {

// A walk from every node costs nodes × edges, and a solve from every node costs nodes × the factor's entries.
constexpr double most_walk_work = 1e10;
constexpr double most_solve_work = 4e9;

double factor_entries(kith::Host host, kith::Graph graph) {
  const kith::inverse::Pattern pattern(host, graph, /*factors=*/0, /*parts=*/1);
  const double tail = pattern.tail_end() - pattern.tail_begin();
  return static_cast<double>(pattern.entries()) + tail * tail / 2;
}

}  // namespace

Scope affordable_scope(kith::Host host, kith::Graph graph) {
  const double nodes = graph.nodes();
  const double walk_work = nodes * static_cast<double>(graph.edges());
  if (walk_work > most_walk_work) return Scope::three_steps;
  // A factor has an entry for each edge at least.
  if (walk_work > most_solve_work || nodes * factor_entries(host, graph) > most_solve_work) return Scope::five_steps;
  return Scope::whole_graph;
}

}  // namespace stack
