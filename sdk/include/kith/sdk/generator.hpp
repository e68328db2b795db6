// A generator is a struct with `static void generate(Host, Point, EdgeSink&)`.
#pragma once

#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>
#include <kith/sdk/parameters.hpp>

#include <vector>

namespace kith {

constexpr Parameter node_count_parameter() { return integer("nodes", 1000, "number of nodes").between(1, max_nodes); }

// The host drops loops and repeated edges.
class EdgeSink {
 public:
  explicit EdgeSink(const kith_edge_sink& sink) : sink_(sink) {}

  // Call it first, before allocating: the host refuses a network that cannot fit.
  void start(Node nodes, double expected_edges) {
    stop_unless_ok(sink_.start(&sink_, nodes, static_cast<std::uint64_t>(expected_edges)));
  }
  void add(Node x, Node y) {
    pending_.push_back({x, y});
    if (pending_.size() == 4096) flush();
  }
  void flush() {
    stop_unless_ok(sink_.add(&sink_, pending_.data(), pending_.size()));
    pending_.clear();
  }

 private:
  static void stop_unless_ok(kith_status status) {
    if (status != KITH_OK) throw Error(status, "the host refused the edges");
  }

  const kith_edge_sink& sink_;
  std::vector<Pair> pending_;
};

namespace detail {

template <class Generator, const auto& Parameters>
struct GeneratorFunctions {
  static kith_status generate(const kith_generator* /*self*/, const kith_host* host, const double* values,
                              const kith_edge_sink* sink, kith_error* error) {
    return guarded(error, [&] {
      EdgeSink edges(*sink);
      Generator::generate(Host(host), Point(Parameters, values), edges);
      edges.flush();
    });
  }
  static constexpr kith_generator table() { return {sizeof(kith_generator), generate, nullptr, nullptr}; }
};

}  // namespace detail
}  // namespace kith
