#pragma once

#include <kith/io/table_writer.hpp>
#include <kith/runtime/network.hpp>
#include <kith/runtime/top_lists.hpp>

namespace kith {

// The network and its predictions as one graph, for Gephi or Cytoscape. A pair that is listed twice is written once.
void write_graphml(const Network& network, std::vector<Prediction> predictions, const Output& output,
                   const Resources& resources = {});

}  // namespace kith
