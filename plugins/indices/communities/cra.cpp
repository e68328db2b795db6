#include <kith/kernels/local_community.hpp>
#include <kith/plugin.hpp>

struct CommunityResourceAllocation {
  static constexpr kith::About about{.name = "cra",
                                     .summary = "resource allocation, by the links among the common neighbours",
                                     .formula = "Σ i(z) / k(z) over common neighbours z; i: z's links to the others",
                                     .source = "Cannistraci, Alanis-Lobato and Ravasi 2013",
                                     .cost = "two-step paths"};
  static double term(double internal, double /*external*/, double degree) { return internal / degree; }
};

KITH_EXPORT(kith::LocalCommunity<CommunityResourceAllocation>)
