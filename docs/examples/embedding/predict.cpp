#include <kith/runtime.hpp>

#include <iostream>

int main() {
  const kith::Network network =
      kith::network_from({{"Ann", "Bob"}, {"Ann", "Cy"}, {"Bob", "Dee"}, {"Cy", "Dee"}, {"Dee", "Eve"}});
  const kith::Nodes& nodes = *network.nodes;
  const kith::Predictor ra(network, "ra");

  for (const auto& [pair, score] : ra.top(3)) {
    std::cout << nodes.name(pair.source) << " - " << nodes.name(pair.target) << ": " << score << "\n";
  }
  std::cout << ra.score({nodes.at("Bob"), nodes.at("Eve")}) << "\n";
}
