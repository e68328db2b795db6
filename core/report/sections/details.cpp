// Curves and diagnostics.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drawing/charts.hpp"
#include "sections.hpp"

namespace kith::report {
namespace {

Series series_of(const Curve& curve, std::size_t style, bool roc) {
  Series series{style, {}};
  if (roc) series.points.push_back({0, 0});
  for (std::size_t i = 0; i < curve.recall.size(); ++i)
    series.points.push_back(roc ? Spot{curve.false_positive_rate[i], curve.recall[i]}
                                : Spot{curve.recall[i], std::max(curve.precision[i], lowest_decade)});
  if (roc) series.points.push_back({1, 1});
  std::ranges::sort(series.points, {},
                    [roc](Spot spot) { return roc ? std::pair(spot.y, spot.x) : std::pair(spot.x, spot.y); });
  return series;
}

Figure curves_figure(const Analysis& analysis, bool roc) {
  const Results& results = analysis.results;
  const std::vector<std::size_t> featured = analysis.foremost(0, series_styles);
  Figure figure{roc ? "roc" : "precision-recall", ""};
  for (const std::size_t label : featured) {
    const std::string name = marked_name(results, label);
    figure.legend.push_back(legend_item(name, figure.legend.size(), false));
  }
  for (const CaseResults& in_case : results.cases) {
    LineChart chart{{in_case.title()}, round_axis(roc ? "false positive rate" : "recall", 0, 1), {}, {}, false, roc};
    double lowest = 1;
    for (std::size_t style = featured.size(); style-- > 0;) {  // the best on top
      const auto curve = in_case.curves.find(featured[style]);
      if (curve == in_case.curves.end()) continue;
      chart.series.push_back(series_of(curve->second, style, roc));
      lowest = std::min(lowest, std::ranges::min(chart.series.back().points, {}, &Spot::y).y);
    }
    // In a sparse network precision falls by powers of ten.
    chart.y = roc ? round_axis("true positive rate", 0, 1) : decades_axis("precision", lowest);
    if (!chart.series.empty()) figure.panels.push_back(draw(chart));
    if (figure.panels.size() == most_panels) break;
  }
  figure.caption = fmt::format(
      "{} from the exact rankings, averaged over the splits at {} recalls, with parameters as in the table of {}. {}",
      roc ? "ROC curves" : "Precision-recall curves", curve_points, results.metrics[0],
      roc ? "The diagonal is chance." : "Each panel has its own scale.");
  figure.caption += key_to_dagger(results, featured);
  if (featured.size() < results.labels.size())
    figure.caption +=
        fmt::format(" Only {} of the {} methods are drawn, chosen by rank.", featured.size(), results.labels.size());
  if (figure.panels.size() < results.cases.size())
    figure.caption += fmt::format(" Only {} of the {} networks are drawn.", figure.panels.size(), results.cases.size());
  return figure;
}

using ValuesByName = std::map<std::string, std::vector<double>>;

Drawing diagnostics_panel(const std::string& title, const ValuesByName& diagnostics) {
  constexpr std::size_t most_bars = 12;
  std::vector<Bar> bars;
  for (const auto& [name, values] : diagnostics) {
    const double mean = summarise(values).mean;
    bars.push_back({name, mean, rounded(mean)});
  }
  std::ranges::stable_sort(bars, std::greater(), [](const Bar& bar) { return std::abs(bar.value); });
  const std::string subtitle =
      bars.size() > most_bars ? fmt::format("the largest {} of {}", most_bars, bars.size()) : "";
  return draw_bars({title, subtitle}, std::span(bars).first(std::min(bars.size(), most_bars)));
}

}  // namespace

Section curves_section(const Analysis& analysis) {
  const Figure roc = curves_figure(analysis, true);
  if (roc.panels.empty()) {
    return {
        "Curves",
        {{.paragraphs = {fmt::format("This folder has no curves. A run with “report: true” records them, for up to {} "
                                     "pairs of a method and a network.",
                                     max_curves)}}}};
  }
  return {"Curves",
          {{.heading = "ROC", .figure = roc},
           {.heading = "Precision and recall", .figure = curves_figure(analysis, false)}}};
}

Section diagnostics_section(const Results& results) {
  constexpr std::size_t most_methods = 8;
  std::map<std::size_t, std::map<const CaseResults*, ValuesByName>> reporting;
  for (const CaseResults& in_case : results.cases) {
    for (const auto& [label, diagnostics] : in_case.diagnostics) {
      for (const CellDiagnostic& given : diagnostics) {
        if (!std::isnan(given.value)) reporting[label][&in_case][given.name].push_back(given.value);
      }
    }
  }
  Section section{"Which features mattered"};
  for (const auto& [label, cases] : reporting) {
    const std::string& name = results.labels[label].name;
    Figure figure{
        name + " diagnostics",
        fmt::format("What {} reports of what it learnt, as means over the splits. For a model of trees, these are its "
                    "features' shares of the gain.{}{}",
                    name, omission(most_panels, cases.size(), "networks", "diagnostics.csv"),
                    omission(most_methods, reporting.size(), "methods", "diagnostics.csv"))};
    for (const auto& [in_case, diagnostics] : cases) {
      if (figure.panels.size() < most_panels) figure.panels.push_back(diagnostics_panel(in_case->title(), diagnostics));
    }
    section.blocks.push_back({.heading = name, .figure = figure});
    if (section.blocks.size() == most_methods) break;
  }
  return section;
}

}  // namespace kith::report
