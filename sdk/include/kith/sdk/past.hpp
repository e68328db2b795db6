#pragma once

#include <kith/sdk/graph.hpp>

#include <exception>
#include <functional>

namespace kith {

// Calls take(earlier graph) for one period after another, the newest first, while it returns true; see kith_past.
// It is for an index's constructor.
inline void for_earlier_graphs(Graph graph, const std::function<bool(Graph)>& take) {
  if (graph.past() == nullptr) return;
  struct Visit {
    const std::function<bool(Graph)>& take;
    std::exception_ptr thrown;  // may not pass through the host
  } visit{take, nullptr};
  const auto relay = [](void* data, const kith_graph* earlier) -> std::int32_t {
    Visit& own = *static_cast<Visit*>(data);
    try {
      return own.take(Graph(*earlier)) ? 1 : 0;
    } catch (...) {
      own.thrown = std::current_exception();
      return 0;
    }
  };
  call_checked([&](kith_error* error) { return graph.past()->visit(graph.past(), relay, &visit, error); });
  if (visit.thrown) std::rethrow_exception(visit.thrown);
}

}  // namespace kith
