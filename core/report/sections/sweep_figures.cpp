#include "sweep_figures.hpp"

#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drawing/charts.hpp"

namespace kith::report {
namespace {

// Numbers by their size, and then names.
struct ValueOrder {
  bool operator()(const std::string& a, const std::string& b) const {
    return std::pair(parse_number(a).value_or(HUGE_VAL), a) < std::pair(parse_number(b).value_or(HUGE_VAL), b);
  }
};

using Line = std::map<std::string, Summary, ValueOrder>;  // by x

struct Panel {
  std::string title;
  std::map<std::string, Line, ValueOrder> lines = {};
  std::set<std::string> held = {};  // the parameters that stay fixed
};

struct Plot {
  std::vector<Panel> panels;
  std::map<std::string, std::size_t> places;  // of the panels, by title
  std::vector<std::string> line_names;        // in order of first appearance
  std::set<std::string> known_lines;
  bool along_setting = false, holds_parameters = false;

  Panel& add(const std::string& title, const std::string& line, const std::string& x, const Summary& summary) {
    if (places.try_emplace(title, panels.size()).second) panels.push_back({title});
    if (known_lines.insert(line).second) line_names.push_back(line);
    Panel& panel = panels[places[title]];
    panel.lines[line][x] = summary;
    return panel;
  }
};

std::string panel_title(const CaseResults& in_case, const SweepView& view, const Coordinates& point = {}) {
  Coordinates at = coordinates_of(in_case.setting);
  at.erase(view.x);
  if (point.contains(view.panels)) at.emplace(view.panels, point.at(view.panels));
  return std::string(trimmed(in_case.dataset + " " + text_of(at)));
}

// The points of one line, or of one family of lines, at fixed values of the other parameters.
struct Slice {
  std::vector<std::pair<std::size_t, Summary>> points;
  double best = -HUGE_VAL;
};

// Of each line's slices, the fullest is drawn, and among those the one that reaches highest. After tuning by stages,
// that is the way that the tuning went.
void add_slices(Plot& plot, const Results& results, const CaseResults& in_case, const SweepView& view,
                std::span<const std::size_t> points) {
  std::map<std::pair<std::string, std::string>, std::map<std::string, Slice>> slices;  // [panel, line][held]
  for (const std::size_t point : points) {
    const Coordinates& at = results.points[point].at;
    const IndexEntry& entry = results.entries[results.labels[results.points[point].label].entry];
    const Summary summary = in_case.summary(view.metric, point);
    if (summary.count < in_case.splits) continue;
    Coordinates held;
    for (const std::string& name : entry.swept()) {
      if (name != view.x && name != view.panels && name != view.across) held[name] = at.at(name);
    }
    const std::string line = fill_in(entry.name(), [&](const std::string& name) {
      held.erase(name);
      return name == view.x || name == view.across || !at.contains(name) ? "{" + name + "}" : at.at(name);
    });
    Slice& slice = slices[{panel_title(in_case, view, at), view.across.empty() ? line : ""}][text_of(held)];
    slice.points.emplace_back(point, summary);
    slice.best = std::max(slice.best, summary.mean);
  }
  const Coordinates setting = coordinates_of(in_case.setting);
  for (const auto& [where, candidates] : slices) {
    const auto& [held, slice] = *std::ranges::max_element(
        candidates, {}, [](const auto& named) { return std::pair(named.second.points.size(), named.second.best); });
    for (const auto& [point, summary] : slice.points) {
      const Coordinates& at = results.points[point].at;
      Panel& panel = plot.add(where.first, view.across.empty() ? where.second : at.at(view.across),
                              (setting.contains(view.x) ? setting : at).at(view.x), summary);
      if (!held.empty() && !plot.along_setting) panel.held.insert(std::string(trimmed(where.second + " at " + held)));
    }
    plot.holds_parameters |= !held.empty();
  }
}

Plot plot_of(const Analysis& analysis, const SweepView& view) {
  const Results& results = analysis.results;
  Plot plot;
  plot.along_setting = !view.entry && std::ranges::any_of(results.cases, [&](const CaseResults& in_case) {
    return coordinates_of(in_case.setting).contains(view.x);
  });
  std::vector<std::size_t> points;
  std::vector<std::size_t> featured =
      analysis.featured(view.metric, plot.along_setting ? series_styles : results.labels.size());
  const auto sweeps = [&](std::size_t label, const std::string& name) {
    return std::ranges::count(results.entries[results.labels[label].entry].swept(), name) > 0;
  };
  const bool by_parameter =
      !plot.along_setting || std::ranges::any_of(featured, [&](std::size_t one) { return sweeps(one, view.panels); });
  for (const std::size_t label : featured) {
    const Label& listed = results.labels[label];
    if (view.entry ? listed.entry == *view.entry : plot.along_setting || sweeps(label, view.x))
      points.insert(points.end(), listed.points.begin(), listed.points.end());
  }
  for (std::size_t i = 0; i < results.cases.size(); ++i) {
    const CaseResults& in_case = results.cases[i];
    const Coordinates setting = coordinates_of(in_case.setting);
    if (setting.contains(view.x) != plot.along_setting) continue;
    if (by_parameter) {
      add_slices(plot, results, in_case, view, points);
      continue;
    }
    for (const std::size_t label : featured) {
      const Standing& standing = analysis.rankings[view.metric][i].standings[label];
      const std::string name = marked_name(results, label);
      if (standing.is_complete) plot.add(panel_title(in_case, view), name, setting.at(view.x), standing.summary);
    }
  }
  if (!view.across.empty()) std::ranges::sort(plot.line_names, ValueOrder());
  return plot;
}

// At most `most`, evenly spread, with the first and the last.
std::vector<std::string> thinned(const std::vector<std::string>& values, std::size_t most, bool& any_dropped) {
  if (values.size() <= most) return values;
  any_dropped = true;
  std::vector<std::string> kept(most);
  for (std::size_t i = 0; i < most; ++i) kept[i] = values[i * (values.size() - 1) / (most - 1)];
  return kept;
}

std::vector<std::string> x_values(const Panel& panel) {
  std::set<std::string, ValueOrder> values;
  for (const auto& named : panel.lines) {
    for (const auto& point : named.second) values.insert(point.first);
  }
  return {values.begin(), values.end()};
}

Heading heading_of(const Panel& panel) {
  return {panel.title, joined(std::vector(panel.held.begin(), panel.held.end()), "; ")};
}

Drawing line_panel(const Plot& plot, const Panel& panel, const std::vector<std::string>& xs, const std::string& x,
                   const std::string& y) {
  const bool numeric = parse_number(xs.back()).has_value();
  std::vector<double> places(xs.size());
  for (std::size_t i = 0; i < xs.size(); ++i)
    places[i] = numeric ? parse_number(xs[i]).value() : static_cast<double>(i);
  LineChart chart{heading_of(panel), numeric ? sweep_axis(x, places) : named_axis(x, xs), {}, {}, xs.size() <= 20};
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (std::size_t style = 0; style < std::min(plot.line_names.size(), series_styles); ++style) {
    const auto line = panel.lines.find(plot.line_names[style]);
    Series& series = chart.series.emplace_back(Series{style, {}});
    for (std::size_t i = 0; line != panel.lines.end() && i < xs.size(); ++i) {
      const auto found = line->second.find(xs[i]);
      if (found == line->second.end()) continue;
      series.points.push_back({places[i], found->second.mean});
      if (plot.along_setting) series.spreads.push_back(found->second.sd);
      low = std::min(low, found->second.mean);
      high = std::max(high, found->second.mean);
    }
  }
  chart.y = low <= high ? round_axis(y, low, high) : round_axis(y, 0, 1);
  return draw(chart);
}

Drawing heat_panel(const Panel& panel, const std::vector<std::string>& xs, const std::vector<std::string>& ys,
                   const SweepView& view) {
  HeatMap map{heading_of(panel), named_axis(view.x, xs), named_axis(view.across, ys), {}};
  for (const std::string& y : ys) {
    const auto line = panel.lines.find(y);
    std::vector<double>& row = map.values.emplace_back();
    for (const std::string& x : xs)
      row.push_back(line != panel.lines.end() && line->second.contains(x) ? line->second.at(x).mean : unset);
  }
  return draw(map);
}

}  // namespace

Figure sweep_figure(const Analysis& analysis, const SweepView& view) {
  constexpr std::size_t most_on_line = 200;
  constexpr std::size_t most_on_side = 30;
  const Plot plot = plot_of(analysis, view);
  const std::string& metric = analysis.results.metrics[view.metric];
  Figure figure;
  bool is_thinned = false;
  for (const Panel& panel : std::span(plot.panels).first(std::min(plot.panels.size(), most_panels))) {
    const std::vector<std::string> xs =
        thinned(x_values(panel), view.as_heat_map ? most_on_side : most_on_line, is_thinned);
    figure.panels.push_back(view.as_heat_map
                                ? heat_panel(panel, xs, thinned(plot.line_names, most_on_side, is_thinned), view)
                                : line_panel(plot, panel, xs, view.x, metric));
  }
  const std::size_t lines = view.as_heat_map ? 0 : std::min(plot.line_names.size(), series_styles);
  for (std::size_t style = 0; style < lines; ++style)
    figure.legend.push_back(
        legend_item((view.across.empty() ? "" : view.across + "=") + plot.line_names[style], style, true));
  figure.caption = fmt::format("Mean {} on the test edges against {}{}. Each panel has its own scale.", metric, view.x,
                               view.across.empty() ? "" : " and " + view.across);
  if (view.as_heat_map) figure.caption += " A dot marks the highest.";
  if (plot.along_setting) figure.caption += " Bars are ± one standard deviation over the splits.";
  if (plot.holds_parameters)
    figure.caption += " Other parameters are held where the sweep is fullest, and best on the test edges.";
  if (plot.along_setting && !plot.holds_parameters)
    figure.caption += key_to_dagger(analysis.results, analysis.featured(view.metric, series_styles));
  if (is_thinned) figure.caption += " The sweep is thinned evenly; summary.csv has every point.";
  if (!view.as_heat_map)
    figure.caption +=
        omission(series_styles, plot.along_setting ? analysis.results.labels.size() : plot.line_names.size(), "lines",
                 "summary.csv");
  figure.caption += omission(most_panels, plot.panels.size(), "panels", "summary.csv");
  return figure;
}

}  // namespace kith::report
