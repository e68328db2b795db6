#include "ratios.hpp"

#include <kith/plugin.hpp>

namespace stack {

void add_ratios(Scope scope, Table& table) {
  const auto divide = [&table](const std::string& top, const std::string& bottom) {
    const float* const tops = table.column(top);
    const float* const bottoms = table.column(bottom);
    // Past the range of a float, it would be infinite.
    table.add(top + " / " + bottom, [=](std::size_t i) { return bottoms[i] < 1e-20F ? 0 : tops[i] / bottoms[i]; });
  };
  const std::string degree_x = of_end("degree", 0);
  const float* const kx = table.column(degree_x);
  const float* const ky = table.column(of_end("degree", 1));
  const float* const cn = table.column("cn");
  table.add("pa", [=](std::size_t i) { return kx[i] * ky[i]; });
  table.add("both degrees", [=](std::size_t i) { return kx[i] + ky[i]; });
  table.add("jaccard", [=](std::size_t i) { return kith::ratio(cn[i], kx[i] + ky[i] - cn[i]); });
  for (const char* const name : {"cn", "ra", "lrw t=3"}) divide(name, degree_x);
  divide("lrw t=3", "pa");
  divide("lrw t=2", "lrw t=3");
  for (const int end : {0, 1}) {
    divide("ra", of_end("best ra", end));
    divide("jaccard", of_end("best jaccard", end));
    divide(of_end("degree", 1 - end), of_end("typical neighbour degree", end));
  }
  if (scope < Scope::five_steps) return;
  divide("lrw t=5", degree_x);
  divide("lrw t=5", "pa");
  if (scope < Scope::whole_graph) return;
  divide("lo alpha=0.02", degree_x);
  for (const char* const name : {"rwr c=0.5", "rwr c=0.85", "rwr c=0.98"}) divide(name, "both degrees");
  // Much of a resistance is that of leaving the two ends; the rest is distance.
  const float* const conductance = table.column("act");
  constexpr double unreachable = 1000;
  table.add("resistance between", [=](std::size_t i) {
    return conductance[i] == 0 ? unreachable : 1.0 / conductance[i] - 1.0 / kx[i] - 1.0 / ky[i];
  });
}

}  // namespace stack
