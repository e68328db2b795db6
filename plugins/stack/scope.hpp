#pragma once

#include <kith/sdk/graph.hpp>
#include <kith/sdk/host.hpp>

namespace stack {

// How far the features look. Each scope includes those before it.
enum class Scope { three_steps, five_steps, whole_graph };

// The widest scope that is affordable. It depends on the graph alone, so that a result does not depend on the machine.
Scope affordable_scope(kith::Host host, kith::Graph graph);

}  // namespace stack
