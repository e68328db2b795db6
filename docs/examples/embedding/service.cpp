#include <kith/runtime.hpp>

#include <iostream>
#include <thread>

int main() {
  const kith::Predictor predictor(kith::generate("ba nodes=2000"), "hem alpha=0.5 k=2");

  std::atomic<std::size_t> answers = 0;
  const auto serve = [&] {
    for (kith::Node x = 0; x < predictor.nodes().count(); ++x) answers += predictor.top_for(x, 10).size();
  };
  std::thread other(serve);
  serve();
  other.join();
  std::cout << answers << " answers\n";
}
