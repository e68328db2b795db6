#include "scope.hpp"

#include <kith/kernels/inverse/pattern.hpp>

namespace stack {
namespace {

// A walk from every node costs nodes × edges, and a solve from every node costs nodes × the factor's entries.
constexpr double most_walk_work = 1e10;
constexpr double most_solve_work = 4e9;

bool factor_fits(kith::Host host, kith::Graph graph, double most_entries) {
  if (static_cast<double>(graph.edges()) > most_entries) return false;
  try {
    // At this price for an entry, the count stops as soon as it passes the limit.
    const double price = static_cast<double>(host.memory()) / (most_entries + 1);
    return static_cast<double>(kith::inverse::Pattern(host, graph, price).entries()) <= most_entries;
  } catch (const kith::Error& error) {
    if (error.status() != KITH_NO_MEMORY) throw;
    return false;
  }
}

}  // namespace

Scope affordable_scope(kith::Host host, kith::Graph graph) {
  const double nodes = graph.nodes();
  if (nodes * static_cast<double>(graph.edges()) > most_walk_work) return Scope::three_steps;
  return factor_fits(host, graph, most_solve_work / nodes) ? Scope::whole_graph : Scope::five_steps;
}

}  // namespace stack
