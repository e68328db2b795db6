// A path x-u-v-y runs from the first side, or from a sender. Among nodes of one kind it has no direction, so it counts
// as the geometric mean of its two: each end takes the mean of `source` and `target`, and each inner node likewise.
#include <kith/kernels/walks.hpp>
#include <kith/plugin.hpp>

class DegreePowers {
 public:
  static constexpr kith::About about{
      .name = "rp3",
      .summary = "walks of three steps, with a power of each node's degree on the way: made for recommending",
      .formula = "Σ 1 / (k(x)^source · k(u)^first · k(v)^second · k(y)^target) over paths x-u-v-y",
      .source = "RP3β (Paudel et al. 2016) and LinkProp (Fu et al. 2022) are settings of it",
      .cost = "the edges within 3 steps of each node",
      .weights = kith::Weights::positive,
      .directed = true};
  static constexpr std::array parameters{
      kith::real("source", 0.25, "the power at the source, such as a user").between(0, 4),
      kith::real("first", 0.5, "at the first node on the way, such as an item of that user").between(0, 4).own_sweep(),
      kith::real("second", 0.5, "at the second, such as another user who has it").between(0, 4).own_sweep(),
      kith::real("target", 0.25, "at the target").between(0, 4)};

  struct Scale {
    static constexpr double offset = 0;
    const double* ends;

    double end(kith::Node x) const { return ends[x]; }
    static double factor(double x, double y) { return x * y; }
  };

  static std::unique_ptr<const kith::walk::Family> make(kith::Host host, kith::Graph graph, kith::Sweep sweep) {
    auto family = std::make_unique<kith::walk::Scaled<Scale>>();
    family->through = powers(host, graph, sweep[0]["second"], sweep[0]["first"]);
    for (const kith::Point& point : sweep) {
      family->lengths.push_back({3, 3});
      family->scales.push_back(
          {family->tables.emplace_back(powers(host, graph, point["source"], point["target"])).data()});
    }
    return family;
  }

 private:
  static kith::Buffer<double> powers(kith::Host host, kith::Graph graph, double on_first, double on_second) {
    if (graph.first_side() == 0) on_first = on_second = (on_first + on_second) / 2;
    host.require_memory(8.0 * graph.nodes(), "the powers of the degrees");
    kith::Buffer<double> values(graph.nodes());
    host.for_nodes(graph.nodes(), [&](kith::Node x) {
      const double power = x < graph.first_side() ? on_first : on_second;
      values[x] = graph.strength(x) == 0 ? 0 : std::pow(graph.strength(x), -power);
      if (values[x] > 1e70)
        throw kith::undefined("a strength is too small for this power; lower it, or raise `half_life`");
    });
    return values;
  }
};

KITH_EXPORT(kith::detail::WithFormula<kith::walk::WalkIndex, DegreePowers, DegreePowers::make>)
