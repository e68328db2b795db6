#include <kith/report/prediction_page.hpp>
#include <kith/runtime/text.hpp>

#include <fmt/format.h>

#include "document/document.hpp"
#include "drawing/path_diagram.hpp"

namespace kith {

void write_prediction_page(const Predictor& predictor, std::span<const Prediction> predictions,
                           const std::string& network_name, std::span<const std::string> notes, const Output& output,
                           const Resources& resources) {
  const Nodes& nodes = predictor.nodes();
  report::Table table{.name = "", .caption = "", .heads = {"Row", "Source", "Target", "Score"}, .alignment = "rllr"};
  report::Figure figure{.name = "", .caption = ""};
  for (const Prediction& prediction : predictions) {
    resources.stop_if_cancelled();
    const std::size_t row = table.rows.size() + 1;
    table.rows.push_back({{std::to_string(row)},
                          {nodes.name(prediction.pair.source)},
                          {nodes.name(prediction.pair.target)},
                          {fmt::format("{:.4g}", prediction.score)}});
    figure.panels.push_back(report::path_diagram(predictor.index(), prediction, row));
  }
  report::Document page{"Predicted links in " + network_name,
                        fmt::format("{}, by the index {}", counted(predictions.size(), "row"), predictor.spec())};
  page.sections.push_back({"Summary", {{.paragraphs = {notes.begin(), notes.end()}}}});
  if (!predictions.empty()) {
    const std::string key =
        "A dashed line is a predicted link. Below it are paths that the network has between the same two nodes, first "
        "those through nodes with few links.";
    page.sections.push_back({"Paths", {{.paragraphs = {key}, .figure = std::move(figure)}}});
    page.sections.push_back({"Table", {{.table = std::move(table)}}});
  }
  output(report::html_of(page));
}

}  // namespace kith
