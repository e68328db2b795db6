#include <kith/kernels/local_community.hpp>
#include <kith/plugin.hpp>

struct CommunityCommonNeighbours {
  static constexpr kith::About about{.name = "car",
                                     .summary = "common neighbours, times the links among them",
                                     .formula = "CN · (links among the common neighbours)",
                                     .source = "Cannistraci, Alanis-Lobato and Ravasi 2013",
                                     .cost = "two-step paths"};
  static double term(double internal, double /*external*/, double /*degree*/) { return internal / 2; }
  static double scale(double links, double common) { return common * links; }
};

KITH_EXPORT(kith::LocalCommunity<CommunityCommonNeighbours>)
