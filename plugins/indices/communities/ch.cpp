#include <kith/kernels/local_community.hpp>
#include <kith/plugin.hpp>

struct CannistraciHebb {
  static constexpr kith::About about{
      .name = "ch",
      .summary = "Cannistraci-Hebb (CH2): paths through a community that is linked within and not without",
      .formula =
          "Σ over paths of the geometric mean of (1 + i(z)) / (1 + e(z)); i, e: an inner node's links within and out "
          "of the community",
      .source = "Muscoloni, Abdelhamid and Cannistraci 2018",
      .cost = "two-step paths; at length 3, each pair's neighbourhood"};
  static constexpr std::array parameters{kith::integer("length", 2, "the length of the paths").between(2, 3)};

  explicit CannistraciHebb(kith::Point point) : length(point.whole("length")) {}
  static double term(double internal, double external, double /*degree*/) { return (1 + internal) / (1 + external); }

  unsigned length;
};

KITH_EXPORT(kith::LocalCommunity<CannistraciHebb>)
