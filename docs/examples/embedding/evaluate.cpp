#include <kith/runtime.hpp>

#include <cmath>
#include <iostream>

int main() {
  std::atomic<bool> cancel = false;  // any thread may set it
  kith::Setup setup{.resources = {.threads = 2, .cancel = &cancel}, .seed = 7};
  setup.resources.progress = [](double share) { std::cerr << '\r' << static_cast<int>(100 * share) << "% "; };

  const double power = 0.5;
  const auto soft = [power](kith::Graph graph, kith::Node x, kith::Node y) {
    double sum = 0;
    graph.common_neighbours(x, y, [&](kith::Node z) { sum += std::pow(graph.degree(z), -power); });
    return sum;
  };
  setup.plugins.add_index({.name = "soft", .score = soft, .distance = 2});

  try {
    const kith::Split split = kith::holdout_split(kith::generate("ws nodes=2000", setup), 0.1, false, setup.seed);
    for (const char* index : {"soft", "katz"}) {
      for (const auto& [metric, value] : kith::evaluate(split, index, {"auc", "precision@100"}, setup)) {
        std::cout << index << " " << metric << " " << value << "\n";
      }
    }
  } catch (const kith::Error& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
