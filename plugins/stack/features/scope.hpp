#pragma once

#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>

namespace stack {

// Which of the costlier features are used. It is the same for every graph that one model sees.
struct Scope {
  bool communities = false;  // the links among a pair's common neighbours
  bool five_steps = false;
  bool solves = false;
  bool attributes = false, nearest_by_attributes = false, principal_directions = false;
  bool weights = false, times = false, forecasts = false;
  kith::Node hub = 0;      // a node of a higher degree is left out of likeness and of the nodes' rivals
  double mean_degree = 1;  // to which parameters are scaled

  // On a dense graph, a walk that restarts and a resistance say little more than the degrees do.
  bool restarts() const { return mean_degree < 100; }
};

// Whether links join only two kinds of node, so that no pair has a common neighbour.
inline bool has_two_kinds(kith::Graph graph) { return graph.first_side() != 0 && !graph.directed(); }

// The host's threads, or only the calling one where several graphs are worked on at once.
struct Threads {
  kith::Host host;
  bool all = true;

  unsigned count() const { return all ? host.threads() : 1; }
  template <class Body>
  void for_tasks(std::uint64_t tasks, const Body& body) const {
    if (all) return host.parallel_for(tasks, body);
    for (std::uint64_t task = 0; task < tasks; ++task) {
      host.stop_if_cancelled();
      body(task, 0);
    }
  }
};

}  // namespace stack
