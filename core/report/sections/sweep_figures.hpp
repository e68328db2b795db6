// A metric against something that is swept.
#pragma once

#include "sections.hpp"

namespace kith::report {

struct SweepView {
  std::size_t metric;
  std::string x;
  std::string panels = {};                // a parameter with a panel for each value
  std::string across = {};                // a parameter with a line, or a row of a heat map, for each value
  std::optional<std::size_t> entry = {};  // the only one to show
  bool as_heat_map = false;
};

// It has no panels if nothing was measured along `x`.
Figure sweep_figure(const Analysis& analysis, const SweepView& view);

}  // namespace kith::report
