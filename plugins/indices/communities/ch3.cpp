#include <kith/kernels/local_community.hpp>
#include <kith/plugin.hpp>

struct CannistraciHebbExternal {
  static constexpr kith::About about{.name = "ch3",
                                     .summary = "Cannistraci-Hebb (CH3): paths through a community with few links out",
                                     .formula = "Σ over paths of the geometric mean of 1 / (1 + e(z)); e as in ch",
                                     .source = "Muscoloni, Michieli and Cannistraci 2020",
                                     .cost = "two-step paths; at length 3, each pair's neighbourhood"};
  static constexpr std::array parameters{kith::integer("length", 2, "the length of the paths").between(2, 3)};

  explicit CannistraciHebbExternal(kith::Point point) : length(point.whole("length")) {}
  static double term(double /*internal*/, double external, double /*degree*/) { return 1 / (1 + external); }

  unsigned length;
};

KITH_EXPORT(kith::LocalCommunity<CannistraciHebbExternal>)
