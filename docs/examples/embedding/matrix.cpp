#include <kith/eigen.hpp>
#include <kith/runtime.hpp>

#include <iostream>

int main() {
  Eigen::SparseMatrix<double> adjacency(4, 4);
  adjacency.insert(0, 1) = 1;
  adjacency.insert(1, 2) = 1;
  const kith::Predictor cn(kith::network_from(adjacency), "cn");
  std::cout << cn.score({0, 2}) << "\n";
}
