// Each is one panel, small enough for a phone or a column of a paper. They know nothing of networks or indices.
#pragma once

#include "axis.hpp"
#include "drawing.hpp"

namespace kith::report {

struct Heading {
  std::string title, subtitle = {};
};

struct Series {
  std::size_t style;
  std::vector<Spot> points;          // in the axes' units
  std::vector<double> spreads = {};  // half of each point's error bar; NaN for none
};

struct LineChart {
  Heading heading;
  Axis x, y;
  std::vector<Series> series = {};
  bool markers = true, diagonal = false;
};

Drawing draw(const LineChart& chart);

struct HeatMap {
  Heading heading;
  Axis x, y;                                // of names
  std::vector<std::vector<double>> values;  // [y][x]; NaN for none, but not all
};

Drawing draw(const HeatMap& map);

struct Bar {
  std::string name;
  double value = 0;
  std::string label;
};

Drawing draw_bars(const Heading& heading, std::span<const Bar> bars);

// Demšar's critical-difference diagram.
struct RankDiagram {
  std::vector<std::string> names;
  std::vector<double> ranks;  // ascending
  std::size_t methods;        // that were ranked, of which these may be only the best
  double critical_difference;
  std::vector<std::pair<std::size_t, std::size_t>> groups;  // the first and last of those that cannot be told apart
};

Drawing draw(const RankDiagram& diagram);

}  // namespace kith::report
