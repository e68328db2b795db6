// Features that are made of others. A tree tests one at a time, and so is slow to learn a ratio.
#include <kith/detail/simd.hpp>

#include "features.hpp"

namespace stack {

void Features::name_combinations() {
  using Kind = Combination::Kind;
  // One is left out if this scope lacks a part of it.
  const auto add = [this](const std::string& name, Kind kind, const std::vector<std::string>& parts) {
    Combination made{kind, {}};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      made.of.at(i) = column(parts[i]);
      if (made.of.at(i) == names_.size()) return;
    }
    combinations_.push_back(made);
    names_.push_back(name);
  };
  const auto divide = [&](const std::string& top, const std::string& bottom) {
    add(top + " / " + bottom, Kind::ratio, {top, bottom});
  };
  const auto multiply = [&](const std::string& name, const std::string& of_node) {
    add(name, Kind::product, {of_end(of_node, 0), of_end(of_node, 1)});
  };
  const std::string x = of_end("degree", 0), y = of_end("degree", 1);
  multiply("pa", "degree");
  multiply("pa of lacking edges", "lacking edges");
  multiply("pa along arcs", "arcs this way");
  for (const std::string half_life : {"0.005", "0.03", "0.15"})
    multiply("pa half_life=" + half_life, "activity at half_life=" + half_life);
  add("both degrees", Kind::sum, {x, y});
  add("jaccard", Kind::jaccard, {"cn", x, y});
  add("resistance between", Kind::resistance, {"act", x, y});
  for (const std::string& name : std::vector(names_.begin(), names_.begin() + static_cast<std::ptrdiff_t>(indices_))) {
    if (name == "cn" || name == "ra" || name == "lrw t=3" || name == "lrw t=5") divide(name, x);
    if (name == "lrw t=3" || name == "lrw t=5") divide(name, "pa");
    if (name.starts_with("rwr")) divide(name, "both degrees");
  }
  divide("lrw t=2", "lrw t=3");
  divide("lrw t=3", "lrw t=5");
  divide("cn weight=1", "cn");
  divide("l3 weight=1", "l3");
  divide("l3 half_life=0.1", "l3");
  if (!scope_.forecasts)
    add("difference of newest edges' ages", Kind::difference,
        {of_end("age of newest edge", 0), of_end("age of newest edge", 1)});
  for (const int end : {0, 1}) {
    divide("ra", of_end("best ra", end));
    divide("jaccard", of_end("best jaccard", end));
    divide(of_end("best likeness", end), of_end("best jaccard", end));
    divide(of_end("degree", 1 - end), of_end("typical neighbour degree", end));
    divide(of_end("alike nodes", end), of_end("degree", 1 - end));
    for (const std::string power : {"likeness", "likeness²", "likeness⁴"})
      divide(of_end(power, end), of_end(power + " to all", end));
    for (const char* const rival : {"best alike", "tenth best alike"}) divide("alike steps=0", of_end(rival, end));
  }
}

void Features::add_combinations(Table& table) const {
  using Kind = Combination::Kind;
  // Past the range of a float, it would be infinite.
  const auto ratio = [](float top, float bottom) { return (bottom < 1e-20F ? 0 : top) / std::max(bottom, 1e-20F); };
  kith::with_vectors(host_.vector_bits(), [&](auto /*width*/) {
    std::size_t next = listed_ + 2 * nodes_.names().size();
    for (const auto& [kind, of] : combinations_) {
      const auto fill = [&, &of = of](const auto& formula) {
        const float *a = table.column(of[0]), *b = table.column(of[1]), *c = table.column(of[2]);
        float* __restrict const values = table.column(next++);
        for (std::size_t row = 0; row < table.rows; ++row) values[row] = formula(a[row], b[row], c[row]);
      };
      if (kind == Kind::ratio) fill([=](float a, float b, float /*c*/) { return ratio(a, b); });
      if (kind == Kind::product) fill([](float a, float b, float /*c*/) { return a * b; });
      if (kind == Kind::sum) fill([](float a, float b, float /*c*/) { return a + b; });
      if (kind == Kind::difference) fill([](float a, float b, float /*c*/) { return std::abs(a - b); });
      if (kind == Kind::jaccard) fill([=](float common, float x, float y) { return ratio(common, x + y - common); });
      if (kind != Kind::resistance) continue;
      // Much of a resistance is that of leaving the two ends; the rest is distance.
      constexpr float unreachable = 1000;
      fill([=](float conductance, float x, float y) {
        const float between = ratio(1, conductance) - ratio(1, x) - ratio(1, y);
        return conductance == 0 ? unreachable : between;
      });
    }
  });
}

}  // namespace stack
