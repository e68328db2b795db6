#include "charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace kith::report {
namespace {

constexpr Spot panel_size{340, 260};

// Returns where the space below it begins.
double draw_heading(Drawing& drawing, const Heading& heading) {
  const double middle = drawing.width() / 2;
  drawing.text({middle, 13}, heading.title, {.size = 13, .bold = true}, drawing.width() - 30);
  drawing.text({middle, 29}, heading.subtitle, {.colour = faint_ink}, drawing.width() - 10);
  return heading.subtitle.empty() ? 30 : 44;
}

// The plotting area of a panel, with its heading and axes drawn.
class Frame {
 public:
  Frame(Drawing& drawing, const Heading& heading, const Axis& x, const Axis& y, double right_margin, bool with_grid)
      : x_(x),
        y_(y),
        top_(draw_heading(drawing, heading)),
        right_(drawing.width() - right_margin),
        bottom_(drawing.height() - 44) {
    for (const Tick& tick : y.ticks) left_ = std::max(left_, 28 + std::min(text_width(tick.label), 70.0));
    const Lettering faint{.colour = faint_ink};
    double free_below = HUGE_VAL;
    for (const Tick& tick : y.ticks) {
      const double level = at({x.low, tick.value}).y;
      if (level > free_below) continue;
      free_below = level - 13;
      if (with_grid) drawing.line({left_, level}, {right_, level}, grid_ink);
      drawing.text({left_ - 5, level}, tick.label, {.anchor = "end", .colour = faint_ink}, 70);
    }
    double widest = 0;
    for (const Tick& tick : x.ticks) widest = std::max(widest, std::min(text_width(tick.label), 70.0));
    double free_from = -HUGE_VAL;
    for (const Tick& tick : x.ticks) {
      const double place = at({tick.value, y.low}).x;
      if (place < free_from) continue;
      free_from = place + widest + 4;
      drawing.line({place, bottom_}, {place, bottom_ + 4}, faint_ink);
      drawing.text({place, bottom_ + 13}, tick.label, faint, 70);
    }
    drawing.line({left_, bottom_}, {right_, bottom_}, faint_ink);
    drawing.text({(left_ + right_) / 2, bottom_ + 30}, x.title, {.size = 12}, right_ - left_);
    drawing.text({12, (top_ + bottom_) / 2}, y.title, {.size = 12, .upright = true}, bottom_ - top_);
  }

  Spot at(Spot value) const {
    return {std::lerp(left_, right_, x_.share(value.x)), std::lerp(bottom_, top_, y_.share(value.y))};
  }

 private:
  const Axis &x_, &y_;
  double top_, right_, bottom_, left_ = 0;
};

// Five stops of viridis, whose lightness rises steadily for every kind of colour vision.
std::string heat_colour(double share) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{68, 1, 84}, {59, 82, 139}, {33, 145, 140}, {94, 201, 98}, {253, 231, 37}}};
  const double place = (share > 0 ? std::min(share, 1.0) : 0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string colour = "#";
  for (std::size_t channel = 0; channel < 3; ++channel) {
    const double mixed =
        std::lerp(stops[below][channel], stops[below + 1][channel], place - static_cast<double>(below));
    colour += fmt::format("{:02x}", std::lround(mixed));
  }
  return colour;
}

}  // namespace

Drawing draw(const LineChart& chart) {
  Drawing drawing(panel_size.x, panel_size.y,
                  fmt::format("{}: {} against {}", chart.heading.title, chart.y.title, chart.x.title));
  const Frame frame(drawing, chart.heading, chart.x, chart.y, 18, true);
  if (chart.diagonal) drawing.line(frame.at({0, 0}), frame.at({1, 1}), "#c3c9d0", 1, "3 3");
  for (const Series& series : chart.series) {
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < series.points.size(); ++i) {
      const Spot point = series.points[i];
      spots.push_back(frame.at(point));
      if (i >= series.spreads.size() || std::isnan(series.spreads[i])) continue;
      drawing.line(frame.at({point.x, std::max(point.y - series.spreads[i], chart.y.low)}),
                   frame.at({point.x, std::min(point.y + series.spreads[i], chart.y.high)}),
                   series_colour(series.style));
    }
    drawing.series(spots, series.style, chart.markers || spots.size() == 1);
  }
  return drawing;
}

Drawing draw(const HeatMap& map) {
  Drawing drawing(panel_size.x, panel_size.y,
                  fmt::format("{}: {} and {}", map.heading.title, map.x.title, map.y.title));
  const Frame frame(drawing, map.heading, map.x, map.y, 72, false);
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const std::vector<double>& row : map.values) {
    for (const double value : row) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }
  const Spot origin = frame.at({map.x.low, map.y.low});
  const Spot far = frame.at({map.x.high, map.y.high});
  const Spot cell{frame.at({0.5, 0.5}).x - origin.x, origin.y - frame.at({0.5, 0.5}).y};
  Spot best{};
  for (const Tick& y : map.y.ticks) {
    for (const Tick& x : map.x.ticks) {
      const double value = map.values[static_cast<std::size_t>(y.value)][static_cast<std::size_t>(x.value)];
      if (std::isnan(value)) continue;
      if (value == high) best = frame.at({x.value, y.value});
      // Cells overlap a little, or the background would show between them.
      drawing.box(frame.at({x.value - 0.5, y.value + 0.5}), {cell.x + 0.4, cell.y + 0.4},
                  heat_colour(high > low ? (value - low) / (high - low) : 1),
                  fmt::format("{}, {}: {:.5g}", x.label, y.label, value));
    }
  }
  drawing.box({best.x - 2, best.y - 2}, {4, 4}, "#000000");
  constexpr int shades = 24;
  const double step = (origin.y - far.y) / shades;
  for (int shade = 0; shade < shades; ++shade)
    drawing.box({far.x + 8, origin.y - (shade + 1) * step}, {9, step + 0.4}, heat_colour(shade / (shades - 1.0)));
  const Lettering beside{.anchor = "start", .colour = faint_ink};
  drawing.text({far.x + 21, far.y + 5}, fmt::format("{:#.4g}", high), beside);
  drawing.text({far.x + 21, origin.y - 5}, fmt::format("{:#.4g}", low), beside);
  return drawing;
}

Drawing draw_bars(const Heading& heading, std::span<const Bar> bars) {
  constexpr double pitch = 18;
  double name_room = 0;
  double low = 0;
  double high = 1e-300;
  for (const Bar& bar : bars) {
    name_room = std::max(name_room, std::min(text_width(bar.name), 140.0));
    low = std::min(low, bar.value);
    high = std::max(high, bar.value);
  }
  Drawing drawing(panel_size.x, (heading.subtitle.empty() ? 38 : 52) + pitch * static_cast<double>(bars.size()),
                  heading.title);
  double level = draw_heading(drawing, heading);
  const Axis axis{"", low, high};
  const auto place = [&](double value) { return std::lerp(name_room + 16, panel_size.x - 62, axis.share(value)); };
  for (const Bar& bar : bars) {
    const double begin = place(std::min(bar.value, 0.0));
    const double end = place(std::max(bar.value, 0.0));
    drawing.text({name_room + 10, level + 6}, bar.name, {.anchor = "end"}, name_room);
    drawing.box({begin, level}, {std::max(end - begin, 0.6), 12}, series_colour(0));
    drawing.text({end + 5, level + 6}, bar.label, {.anchor = "start", .colour = faint_ink});
    level += pitch;
  }
  return drawing;
}

}  // namespace kith::report
